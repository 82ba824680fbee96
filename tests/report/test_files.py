"""Files as people really save them."""

from zipfile import ZipFile

import openpyxl
import pandas as pd
import pytest

from helpers.report import _table, evaluate_file

ROWS = [("fraud", 0.9), ("ok", 0.62), ("fraud", 0.357), ("ok", 0.25), ("ok", 0.1), ("fraud", 0.5)]
COLUMNS = {"truth": "truth", "score": "score", "positive": "fraud"}


@pytest.fixture
def judge(tmp_path):
    def judged(content, name="predictions.csv", **options):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        scored = {} if "prediction" in options else {**COLUMNS, "threshold": 0.357}
        return evaluate_file(tmp_path / name, **{"truth": "truth", **scored, **options}).to_dict()

    return judged


def table(header="truth,score", line="{0},{1}", end="\n"):
    return end.join([header, *(line.format(*row, n) for n, row in enumerate(ROWS, 1)), ""])


def figures(report):
    return report["rows"], report["positives"], {**report["models"][0], "name": ""}


CLEAN = table()
FORMS = {
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": table(line='{0},"{1}"').replace(".", ","),
    "BOM and CRLF": table(end="\r\n").encode("utf-8-sig"),
    "CR alone": table(end="\r"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "code page": table("truth,score,note", "{0},{1},déjà vérifié à l'été").encode("cp1252"),
    "UTF-32": CLEAN.encode("utf-32"),
    "GBK in another column": table("备注,truth,score", "已经核对,{0},{1}").encode("gbk"),
    "a column twice": table("truth,score,score,truth", "{0},{1},{1},{0}"),
    "a title": "Fraud model, March\n\n" + CLEAN,
    "Excel's separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "blank rows": table(end="\n\n,\n"),
    "pandas index": table(",truth,score", "{2},{0},{1}"),
    "R write.csv": table('"","truth","score"', '"{2}","{0}",{1}'),
    "R write.table": table('"truth" "score"', '"{2}" "{0}" {1}'),
    "R write.table with commas": table('"truth","score"', '"{2}","{0}",{1}'),
    "R write.table without quotes": table("truth\tscore", "{2}7\t{0}\t{1}"),
    "R's score first, without quotes": table("score truth", "{2} {1} {0}"),
    "R's named rows": table('"id";"truth";"score"', '"case {2}";1;"{0}";{1}'),
    "a note with a second line like a row": table("truth,score,note", '{0},{1},"a\n1, b, c"'),
    "spaces and case": table(" Truth , SCORE", " {0} , {1} ").replace("fraud", "Fraud", 1),
    "spaces after quotes": table('"truth" ,"score"', '"{0}" ,{1}'),
    "percentages": table(line="{0},{1:.1%}"),
    "exponents": table(line="{0},{1:E}"),
    "trailing commas": table(line="{0},{1},,"),
    "notes over two lines": table("note,truth,score", '"one, two\nthree",{0},{1}'),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_result(judge, form):
    clean = judge(CLEAN)
    assert clean["models"][0]["confusion"] == {"tn": 2, "fp": 1, "fn": 0, "tp": 3}
    assert figures(judge(FORMS[form])) == figures(clean)


@pytest.mark.parametrize(
    ("no", "yes"), [("no", "Yes"), ("FALSE", "TRUE"), ("0", "1"), ("-1", "1"), ("0.0", "1.0")]
)
def test_yes_and_no_need_no_positive(judge, no, yes):
    content = CLEAN.replace("ok", no).replace("fraud", yes)
    assert figures(judge(content, positive=None)) == figures(judge(CLEAN))


def test_a_workbook_with_a_cover_sheet_and_a_title(judge, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Results")
    for row in [["March"], [], ["Truth", "Score"], *((t == "fraud", s) for t, s in ROWS)]:
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    assert figures(judge(None, "book.xlsx", positive=None)) == figures(judge(CLEAN))

    book.copy_worksheet(sheet)
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(ValueError, match="Sheets 'Results' and 'Results Copy'"):
        judge(None, "book.xlsx")


def test_a_workbook_from_pandas(judge, tmp_path):
    pd.DataFrame(ROWS, columns=["truth", "score"]).to_excel(tmp_path / "frame.xlsx")
    assert figures(judge(None, "frame.xlsx")) == figures(judge(CLEAN))


@pytest.mark.parametrize("quote", ['"', ""])
def test_the_factors_of_a_sample_from_r(judge, quote):
    content = "'p' 'truth'\n'17' '1' '1'\n'4' '0' '1'\n'9' '0' '0'\n'23' '0' '0'\n"
    report = judge(content.replace("'", quote), prediction="p")
    assert report["models"][0]["confusion"] == {"tn": 2, "fp": 0, "fn": 1, "tp": 1}
    assert "R's row name" in report["notes"][0]


def test_merged_spellings_are_reported(judge):
    notes = judge(CLEAN.replace("fraud", "FRAUD ", 1))["notes"]
    assert "Read 'FRAUD ', 'fraud' as one label, 'fraud'." in notes


def test_labels_are_the_text_they_are(judge):
    report = judge("truth,said\nNA,NA\n01,1\n1,01\nNone,None\n", prediction="said")
    assert report["models"][0]["confusion"]["labels"] == ["1", "01", "NA", "None"]
    assert any("'NA' is counted as a class" in note for note in report["notes"])


def test_boolean_predictions_beside_a_truth_of_0_and_1(judge):
    report = judge("truth,said\n1,True\n1,False\n1,False\n0,False\n", prediction="said")
    assert report["models"][0]["confusion"] == {"tn": 1, "fp": 0, "fn": 2, "tp": 1}


@pytest.mark.parametrize("one", ["1.00", '"1,000"', "1E+00", "1.000000000000000000e+00"])
def test_whole_numbers_with_decimals_are_the_same_labels(judge, one):
    zero = one.replace("1", "0")
    report = judge(f"truth,p\n{one},1\n{zero},0\n{one},0\n{zero},0\n", prediction="p")
    assert report["models"][0]["metrics"]["accuracy"]["value"] == 0.75


def test_points_that_leave_only_the_scale_in_doubt_get_a_note(judge):
    report = judge("truth\tscore\nok\t1.250\nfraud\t12.100\n")
    assert report["models"][0]["highest_score"] == 12.1
    assert report["notes"] == ["The point in scores such as '1.250' was read as a decimal point."]


def test_a_thousand_is_not_merged_with_one(judge):
    report = judge("truth;p\n1;1\n1.000;1.000\n50;1.000\n", prediction="p")
    assert report["models"][0]["confusion"]["labels"] == ["1", "50", "1.000"]


@pytest.mark.parametrize(
    ("yes", "no", "encoding"),
    [("是", "否", "gbk"), ("città", "paese", "cp1252"), ("обман", "ok", "koi8-r")],
)
def test_a_code_page_is_named_and_never_guessed(judge, yes, no, encoding):
    text = f"truth,score,by\n{no},0.12,{no}\n{yes},0.11,{no}\n{no},0.13,{yes}\n{yes},0.14,{yes}\n"
    with pytest.raises(ValueError, match=r"'truth': the text is not UTF-8.*CSV UTF-8.*gbk.*cp1252"):
        judge(text.encode(encoding), positive=yes)
    with pytest.raises(ValueError, match=r"headings cannot be read.*--encoding"):
        judge(text.replace("by", yes).encode(encoding), positive=yes, by=yes)
    for content, named in [(text, None), (text.encode(encoding), encoding)]:
        report = judge(content, positive=yes, by="by", encoding=named)
        assert {piece["value"] for piece in report["by"]} == {yes, no}
        assert (report["positive_label"], report["negative_label"]) == (yes, no)


def test_weights_with_a_point_in_some_are_refused_with_both_readings(judge):
    rows = "ok,0.1,1.250\nfraud,0.2,800\nok,0.3,950\nfraud,0.4,2.400\n"
    with pytest.raises(ValueError, match=r"Line 2.*1\.25 or 1250\..*'800'.*four decimals"):
        judge(f"truth,score,w\n{rows}", weight="w")
    report = judge(f"truth,score,w\n{rows}".replace("1.250", "1.2500"), weight="w")
    assert report["models"][0]["confusion"] == {"tn": 951.25, "fp": 0, "fn": 800, "tp": 2.4}


def test_whole_weights_are_said_not_to_be_tallies(judge):
    report = judge("truth,p,n\n1,1,80\n1,0,20\n0,1,90\n0,0,810\n", prediction="p", weight="n")
    assert "read as sampling weights" in report["notes"][0] and "tally" in report["notes"][0]


def test_merged_cells_name_every_row_that_they_span(judge, tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in [["March"], ["site", "truth", "score"], [], *([None, *row] for row in ROWS * 10)]:
        sheet.append(row)
    sheet["A4"], sheet["A34"] = 7, "South"
    for span in ("A1:C1", "A2:A3", "B2:B3", "C2:C3", "A4:A33", "A34:A70"):
        sheet.merge_cells(span)
    book.save(tmp_path / "book.xlsx")
    report = judge(None, "book.xlsx", by="site")
    assert [(each["value"], each["rows"]) for each in report["by"]] == [("7", 30), ("South", 30)]


def saved(tmp_path, *more_rows):
    book = openpyxl.Workbook()
    for row in [["truth", "score"], *ROWS, *more_rows]:
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    return book


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["#N/A", "#N/A"]] * 10, "Line 8, column 'truth': the cell holds the error #N/A"),
        ([["ok", "#DIV/0!"]], "Line 8, column 'score': '#DIV/0!'"),
    ],
)
def test_a_failed_formula_is_named(judge, tmp_path, rows, message):
    saved(tmp_path, *rows)
    with pytest.raises(ValueError, match=message):
        judge(None, "book.xlsx")


def test_a_stray_cell_in_the_far_corner_is_refused(judge, tmp_path):
    book = saved(tmp_path)
    book.active["XFD1048576"] = "x"
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(ValueError, match=r"Cell limit.*save the table as CSV"):
        judge(None, "book.xlsx")


def test_a_very_hidden_sheet_is_not_asked_about(judge, tmp_path):
    book = saved(tmp_path)
    book.copy_worksheet(book.active).sheet_state = "veryHidden"
    book.save(tmp_path / "book.xlsx")
    assert figures(judge(None, "book.xlsx")) == figures(judge(CLEAN))


def test_full_width_brackets_in_a_name_are_not_blamed(judge):
    with pytest.raises(ValueError, match="one of 3 labels") as refusal:
        judge(CLEAN.replace("ok,0.25", "ok\uff08late\uff09,0.25"))
    assert "full-width" not in str(refusal.value)


def test_a_failed_formula_that_was_retyped_gets_a_note(judge):
    notes = judge("truth,p\n1,1\n#n/a,0\n0,0\n", prediction="p")["notes"]
    assert any("'#n/a' is counted as a class" in note for note in notes)


def test_a_full_width_label_is_the_ordinary_one(judge):
    report = judge("truth,p\n1,\uff11\n0,0\n1,0\n", prediction="p")
    assert report["models"][0]["confusion"] == {"tn": 1, "fp": 0, "fn": 1, "tp": 1}


def test_a_workbook_with_an_empty_fill(judge, tmp_path):
    pd.DataFrame(ROWS, columns=["truth", "score"]).to_excel(tmp_path / "plain.xlsx")
    with ZipFile(tmp_path / "plain.xlsx") as plain, ZipFile(tmp_path / "odd.xlsx", "w") as odd:
        for name in plain.namelist():
            odd.writestr(name, plain.read(name).replace(b"</fills>", b"<fill/></fills>"))
    with pytest.raises(TypeError):
        openpyxl.load_workbook(tmp_path / "odd.xlsx")
    assert figures(judge(None, "odd.xlsx")) == figures(judge(CLEAN))


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (CLEAN, {"score": "prob"}, "no column 'prob'. The columns are 'truth', 'score'"),
        ("Title\n" + CLEAN.replace(",", ";"), {"truth": "y", "score": "p"}, "are 'truth', 'score'"),
        (CLEAN, {"positive": None}, "Which class is positive. The labels are 'fraud', 'ok'"),
        (CLEAN, {"positive": "spam"}, "No label is 'spam'"),
        (CLEAN, {"score": "truth"}, "named twice"),
        (CLEAN, {"encoding": "klingon"}, "no encoding called 'klingon'"),
        ("\n" + CLEAN.replace("0.25", ""), {}, "Line 6, column 'score': the score is empty"),
        (CLEAN.replace("0.25", "NaN"), {}, "Line 5.*'NaN' is not a plain number"),
        (CLEAN.replace("0.25", "1e999"), {}, "Line 5.*too large"),
        (CLEAN.replace("ok,0.25", ",0.25"), {}, "Line 5.*the label is empty"),
        (CLEAN.replace("ok,0.25", "NA,0.25"), {}, "Line 5.*'NA' is one of 3 labels"),
        (CLEAN.replace(".", ","), {}, "Line 2 has 3 cells for 2 headings"),
        (CLEAN.replace("ok,0.62", '"ok,0.62'), {}, "Line 3.*quote"),
        (CLEAN + CLEAN, {}, "Line 8 repeats the header"),
        ('truth,score\nok,950\nfraud,"1,250"\n', {}, "Line 3.*decimals or thousands"),
        (
            "truth;score\nfraud;1.250\nok;950,5\nfraud;2.100\nok;80,25\n",
            {},
            "Line 2.*the point in '1.250'.*also holds '950,5'",
        ),
        ("truth;score\nfraud;1.250\nok;950\n", {}, "Line 2.*decimals or thousands"),
        ("truth;p\n1;1;ok\n0;0;ok\n1;0;late\n0;0;ok\n", {"prediction": "p"}, "3 cells for 2"),
        ("id;truth;p\n1;1;1;1\n2;0;0;1\n3;1;0;0\n", {"prediction": "p"}, "4 cells for 3"),
        (
            'truth\tscore\tt\nok\t.9\t"good\nfraud\t.2\tfair\nok\t.8\tbad"\nfraud\t.1\tfine\n',
            {},
            "Lines 2 to 4 look like separate rows",
        ),
        ("truth,score\nok,20%\nfraud,80\n", {}, "Line 3.*no % sign"),
        (table("truth,score,score", "{0},{1},0.9"), {}, "Line 3.*two columns of this name differ"),
        (CLEAN.replace("ok", "fraud"), {}, "at least two classes"),
        (CLEAN, {"prediction": "score"}, "looks like a score"),
        (CLEAN.replace("0.9", "\uff10\uff0e\uff19"), {}, "Line 2.*full-width.*Type '0.9'"),
        (CLEAN.replace("0.9", "0\uff0c9"), {}, "Line 2.*full-width.*Type '0,9'"),
        (CLEAN.replace("ok,0.25", "ok\uff0c0.25"), {}, "Line 5.*full-width"),
        (CLEAN.replace(",", "\uff0c"), {}, "no column 'truth'.*full-width"),
        (CLEAN + "Total,2.727\n", {}, "Line 8.*'Total'.*line of totals"),
        ("truth,p\n" + "1,1\n0,1\n" * 3 + "3,6\n", {"prediction": "p"}, "Line 8.*totals"),
        ("truth,p\n" + "1,1\n0,0\n" * 3 + "3,3\n", {"prediction": "p"}, "Line 8.*totals"),
        ("truth,p\n" + "a,a\nb,c\nc,b\n" * 3 + "All,9\n", {"prediction": "p"}, "Line 11.*totals"),
        ("truth,p\n1,1\n#N/A,#N/A\n0,0\n", {"prediction": "p"}, "Line 3.*the error #N/A"),
        ("truth,score\n", {}, "no rows"),
        ("", {}, "empty"),
        (b"\xff\xfe\x00\xd8a", {}, "cannot be read as text"),
        (None, {}, "There is no file"),
        (CLEAN, {"name": "old.xls"}, "Save the table as CSV or xlsx"),
        (CLEAN, {"name": "fake.xlsx"}, "not a readable xlsx"),
        (
            "truth,id\n" + "".join(f"a,{n}\n" for n in range(1001)),
            {"prediction": "id"},
            "limit is 1,000",
        ),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "",
)
def test_what_is_broken_or_ambiguous_names_its_cause(judge, content, options, message):
    with pytest.raises(ValueError, match=message):
        judge(content, **options)


@pytest.mark.parametrize("limit", ["MAX_MEGABYTES", "MAX_LINES"])
def test_an_oversized_file_is_refused(judge, monkeypatch, limit):
    monkeypatch.setattr(_table, limit, 0)
    with pytest.raises(ValueError, match="the limit is 0"):
        judge(CLEAN)


def test_a_long_file_keeps_its_line_numbers(judge):
    rows = "ok,0.25,x\r\n\r\n" * 10_000 + 'fraud,0.5,"a\r\nb"\r\n' * 10_000
    assert judge(f"truth,score,note\r\n{rows}")["rows"] == 20_000
    with pytest.raises(ValueError, match=r"Line 40002, column 'score': '\?'"):
        judge(f"truth,score,note\r\n{rows}ok,?,x")
