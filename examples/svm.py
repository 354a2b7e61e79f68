"""The cross-validated accuracy of a support vector machine, for each line of JSON."""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

table = np.genfromtxt(Path(__file__).with_name("breast_cancer.csv"), delimiter=",", names=True)
inputs = np.column_stack([table[name] for name in table.dtype.names or () if name != "label"])
for line in sys.stdin:
    print(cross_val_score(SVC(**json.loads(line)), inputs, table["label"]).mean(), flush=True)
