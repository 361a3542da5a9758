"""The order of the lessons. `progress()` and the site follow it, and tests hold the README and the
link at each lesson's end to it."""

FIRST_LESSON = "00_start_here.ipynb"
# After the first hour, the branches can be taken in any order.
ROUTE = {
    "the first hour": [FIRST_LESSON],
    "the derivations": [
        "01_snd_pairwise_f1.ipynb",
        "02_rnd_weighted_f1.ipynb",
        "03_ind_auc_and_map.ipynb",
        "07_self_test.ipynb",
    ],
    "tuning a model": ["05_from_model_to_score.ipynb", "06_score_your_own.ipynb"],
    "checking a scorer": [
        "04_when_scores_mislead.ipynb",
        "08_find_the_bug.ipynb",
        "09_judgement_test.ipynb",
    ],
    "submitting": ["10_the_benchmark.ipynb"],
}
BRANCH_OF = {file: branch for branch, files in ROUTE.items() for file in files}
