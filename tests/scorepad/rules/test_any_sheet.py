import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from scorepad.rules.calculators import calculate, check_calculator
from scorepad.rules.columns import add_up
from scorepad.rules.sheets import Sheet, SheetError, built_in_sheets, read_sheet
from tests.damage import altered, scratched

SOUND = [sheet.as_data() for sheet in built_in_sheets().values()]
files = st.sampled_from(SOUND).flatmap(
    lambda data: (
        altered(data).map(lambda spoilt: tomli_w.dumps(spoilt).encode())
        | scratched(tomli_w.dumps(data).encode())
    )
)


@settings(max_examples=1000)
@given(files, st.lists(st.sampled_from(["", "0", "1", "7", "-3", "2.5", "999999999"]), min_size=1))
def test_a_file_is_refused_by_name_or_gives_a_sheet_that_can_score(content, texts):
    try:
        sheet = read_sheet(content, "mine.toml", "mine")
        check_calculator(sheet, "mine.toml")
    except SheetError as error:
        outcome = str(error)
    else:
        keys = [f"{side}:{line.key}" for line in sheet.lines for side in ("one", "two")]
        cells = dict(zip(keys, texts * 9, strict=False))
        add_up(sheet, cells, "one", calculate(sheet, cells, ["one", "two"]))
        outcome = Sheet.model_validate(sheet.as_data())
    assert outcome.startswith("mine.toml: ") if isinstance(outcome, str) else outcome == sheet
