import msgspec
from hypothesis import given
from hypothesis import strategies as st

from gm_companion.storage.patches import difference, patched

texts = st.text("ab鬼", max_size=3).map(lambda text: text * 50)
keys = st.sampled_from(["a", "b", "splice"])
values = st.recursive(st.integers(0, 2) | texts, lambda inner: st.lists(inner, max_size=3), max_leaves=4)
# A field keeps its type: these hold values, and "inner" more fields.
flat = st.dictionaries(keys, values)
records = st.builds(lambda own, inner: own | inner, flat, st.dictionaries(st.just("inner"), flat))


@given(records, records)
def test_a_patch_turns_the_old_fields_into_the_new(old, new):
    assert patched(old, msgspec.json.decode(msgspec.json.encode(difference(old, new)))) == new


def test_only_the_changed_part_of_a_long_text_or_a_list_is_kept():
    old = {"text": "x" * 500 + "Oni" + "y" * 500, "links": [1, 2, 3]}
    new = {"text": "x" * 500 + "Tengu" + "y" * 500, "links": [1, 2, 3, 4]}
    assert difference(old, new) == {"text": {"splice": [500, 503, "Tengu"]}, "links": {"splice": [3, 3, [4]]}}
