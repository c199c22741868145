from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from regloom.core import codec
from regloom.core.arrays import Floats
from regloom.core.record import Notice


@dataclass(frozen=True)
class Inner:
    values: Floats
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Earlier:
    inner: Inner


@dataclass(frozen=True)
class Outer(Earlier):
    optional: Inner | None = None
    several: tuple[Inner, ...] = ()
    named: Mapping[str, Floats] = field(default_factory=dict)
    columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    matrix: object = None
    notices: tuple[Notice, ...] = ()
    level: float = 1.0


def test_every_kind_of_field_comes_back(tmp_path):
    inner, matrix = Inner(np.array([1, np.nan], np.float32), ("NA", "é")), sparse.csc_array(np.eye(2, 3))
    named, columns = {"a.b": np.ones(2), "": np.zeros(0)}, {"none": (), "some": ("x",)}
    value = Outer(inner, inner, (inner, inner), named, columns, matrix, (Notice(code="a", message="b"),), np.nan)
    codec.save(value, tmp_path / "value")
    found = codec.load(Outer, tmp_path / "value")
    for each in (found.inner, found.optional, *found.several):
        np.testing.assert_equal((vars(each), each.values.dtype), (vars(inner), np.float32))
    np.testing.assert_equal([found.named, found.matrix.toarray(), found.level], [named, np.eye(2, 3), np.nan])
    assert (len(found.several), found.columns, found.notices) == (2, columns, value.notices)


def test_empty_fields_and_fields_added_later_take_their_defaults():
    for stored in (Earlier, Outer):
        found = codec.unpack(Outer, codec.pack(stored(Inner(np.ones(1)))))
        assert found == Outer(Inner(np.ones(1)))


def test_a_mapping_or_tuple_of_arrays_needs_no_dataclass_around_it():
    values = np.arange(3)
    assert codec.unpack(dict[str, np.ndarray], codec.pack({"a": values}))["a"] is values
    assert codec.unpack(tuple[np.ndarray, ...], codec.pack((values,)))[0] is values
