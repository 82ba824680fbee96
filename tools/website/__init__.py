"""The parts that tools/build_site.py adds to the lessons. Their scripts are in docs/site/static."""
