name: beyond-accuracy
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - cloudpickle>=3
  - ipykernel>=6.17
  - ipython>=7.34
  - jinja2>=3.1
  - jupyterlab>=4.4,<5
  - matplotlib-base>=3.10,<3.12
  - mistune>=3
  - nbclient>=0.10
  - nbformat>=5.10
  - numpy>=2.0,<2.6
  - pandas>=2.2.2,<3.2
  - scikit-learn>=1.6,<1.11
  - scipy>=1.13
  - tqdm>=4.67
  - hypothesis>=6.130
  - nbval>=0.11,<0.12
  - openpyxl>=3.1
  - pytest>=8.4,<10
  - pytest-xdist>=3.6
  - pyyaml>=6
  - pip
  - pip:
      - python-calamine>=0.12  # conda-forge has only older ones
      - --editable .
