"""Sphinx settings for tools/build_site.py."""

project = html_title = "Beyond Accuracy"
author = "the Beyond Accuracy contributors"
copyright = "2026. Lessons CC BY 4.0, code MIT"

extensions = ["myst_nb"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"  # the saved outputs are the tested ones

# No request may go to another host, so MathJax is the copy that the slides use.
nb_ipywidgets_js: dict[str, object] = {}
mathjax_path = "../teaching/lib/mathjax/tex-svg-full.js"

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "navbar_persistent": [],
    "back_to_top_button": False,  # on a phone it covers the exercises
}
html_context = {"default_mode": "auto"}
html_copy_source = False
html_static_path = ["static", "../../helpers/explorer/language.js"]
html_css_files = ["site.css", "exercises.css"]
# Plain scripts, since a page opened from a file may not load modules.
html_js_files = ["language.js", "memory.js", "verdicts.js", "python.js", "editor.js"]
html_js_files += ["answers.js", "lesson.js"]
