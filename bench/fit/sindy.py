"""Reads systems as JSON, and writes for each setting of PySINDy the rates that it predicts at each system's points."""
import json
import sys
import time
import warnings

import numpy as np
import pysindy as ps

warnings.simplefilter("ignore")
task = json.load(sys.stdin)
LIBRARIES = {
    "degree 2": lambda: ps.PolynomialLibrary(2),
    "degree 3": lambda: ps.PolynomialLibrary(3),
    "degree 3 and waves": lambda: ps.PolynomialLibrary(3) + ps.FourierLibrary(1),
    "degree 5": lambda: ps.PolynomialLibrary(5),
}
DERIVATIVES = {"differences": lambda: ps.FiniteDifference(order=4), "smoothed": ps.SmoothedFiniteDifference}


def rates(system, library, derivative, threshold):
    model = ps.SINDy(optimizer=ps.STLSQ(threshold=threshold), feature_library=library(), differentiation_method=derivative())
    model.fit([np.array(run["y"]).T for run in system["runs"]], t=[np.array(run["t"]) for run in system["runs"]])
    return np.nan_to_num(np.asarray(model.predict(np.array(system["points"])))).tolist()


for library_name, library in LIBRARIES.items():
    for derivative_name, derivative in DERIVATIVES.items():
        for threshold in (0.1, 0.01, 0.001):
            start = time.process_time()
            predicted = [rates(system, library, derivative, threshold) for system in task]
            name = f"{library_name}, {derivative_name}, threshold {threshold}"
            print(json.dumps({"name": name, "seconds": time.process_time() - start, "rates": predicted}))
