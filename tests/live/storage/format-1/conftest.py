# It runs only under the release that it makes saves with.
collect_ignore = ["make.py"]
