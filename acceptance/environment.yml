channels:
  - conda-forge
dependencies:
  - python=3.12
  - arviz=1.3
  - getdist
  - h5netcdf
  - h5py
  - make
  - markdown-it-py
  - mdit-py-plugins
  - netcdf4
  - optuna=4.8
  - pandas
  - pytest
  - scikit-learn
  - stanio
  - tqdm
