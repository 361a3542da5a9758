collect_ignore_glob = ["*/notebooks"]  # test_notebooks.py runs them; their wording may change
