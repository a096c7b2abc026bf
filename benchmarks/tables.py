"""`findanomaliestable` beside scikit-learn's IsolationForest, on its own tables and on CSV files with a class column.

python -m benchmarks.tables [CSV...]
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.ensemble import IsolationForest
from sklearn.metrics import roc_auc_score

import dev  # noqa: F401  # isort: skip
import anomaly_toolbox as at

ODD_SHARE, TRIALS = 0.04, 6


def rare_class(table, classes, random):
    """One class is thinned out."""
    own = classes == random.choice(classes)
    kept = ~own
    kept[random.permutation(np.flatnonzero(own))[: max(int(ODD_SHARE * kept.sum()), 2)]] = True
    return table[kept], own[kept]


def swapped_cells(table, classes, random):
    """Some rows get a third of their cells from other rows, so that no single value is odd."""
    table, odd = table.copy(), np.zeros(len(table), bool)
    for row in random.choice(len(table), max(int(ODD_SHARE * len(table)), 2), replace=False):
        odd[row] = True
        for column in random.permutation(table.shape[1])[: max(table.shape[1] // 3, 1)]:
            table.iat[row, column] = table.iat[random.integers(len(table)), column]
    return table, odd


def forest(table):
    numbers = pd.get_dummies(table).astype(float)
    numbers = numbers.fillna(numbers.median()).to_numpy()
    return -IsolationForest(random_state=0, n_jobs=-1).fit(numbers).score_samples(numbers)


def ours(table):
    return at.find_anomalies_table(table).score


def main(paths):
    loaders = datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer, datasets.load_digits
    tables = {load.__name__[5:]: load(return_X_y=True, as_frame=True) for load in loaders}
    for path in paths:
        table = pd.read_csv(path, na_values="?")
        tables[Path(path).stem] = table.drop(columns="class"), table["class"]
    print("Mean AUC, ours and IsolationForest's: a rare class; swapped cells")
    for name, (table, classes) in tables.items():
        random, figures = np.random.default_rng(0), []
        for spoil in (rare_class, swapped_cells):
            trials = [spoil(table, classes.to_numpy(), random) for _ in range(TRIALS)]
            figures += [np.mean([roc_auc_score(odd, score(own)) for own, odd in trials]) for score in (ours, forest)]
        print("{:15} {:.3f} {:.3f}; {:.3f} {:.3f}".format(name, *figures))
    for rows in (1000, 100_000):
        table, seconds = pd.DataFrame(np.random.default_rng(0).normal(size=(rows, 10))), []
        for score in (ours, forest):
            began = time.perf_counter()
            score(table)
            seconds.append(time.perf_counter() - began)
        print(f"{rows} x 10: {seconds[0]:.3f} s, {seconds[1] / seconds[0]:.1f} times IsolationForest's speed")


if __name__ == "__main__":
    main(sys.argv[1:])
