name: ergode-breadth
channels:
  - conda-forge
dependencies:
  - python=3.12
  - arviz=1.3
  - cmdstan=2.39
  - greenlet
  - gxx_linux-64=14
  - h5netcdf
  - h5py
  - make
  - optuna=4.8
  - pandas
  - pytorch-cpu
  - scipy
