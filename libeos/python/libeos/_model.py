"""Models and states."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any, Callable, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import _c
from ._c import lib
from ._errors import OutsideError
from ._plan import Plan, Result

if TYPE_CHECKING:
    from ._table import PlanOptions, Table


class State(Result):
    """A Result whose outputs are also attributes: state.P is state["P"].

    They are rho, T, P, e, the entropy s, the enthalpy h, the safe sound speed cs, gruneisen, cv,
    dP_drho at fixed e, and dP_de at fixed rho. All are in the table's units, and one that the table
    cannot give is NaN. At a clamped point they are the values at the table's edge.
    """

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"a state has no {name!r}; it has {', '.join(self)} and flags")
        return self[name]


def _as_state(result: Result) -> State:
    state = State(result)
    vars(state).update(vars(result))
    return state


def _call(given: str) -> Callable[..., State]:
    def call(self: Model, /, *values: Any, **named: Any) -> State:
        plan = self.plan(given)
        if "Ye" in named:  # which the table may call otherwise
            named[plan.given[-1] if given.endswith("Ye") else "Ye"] = named.pop("Ye")
        try:
            return _as_state(plan(*values, **named))
        except OutsideError as error:
            error.result = _as_state(error.result)
            raise

    call.__name__ = "from_" + given.replace(",", "_")
    call.__qualname__ = f"Model.{call.__name__}"
    call.__doc__ = (
        f"The State at ({given.replace(',', ', ')}), given in this order or by name.\n\n"
        "It takes numbers or arrays, `out` and `flags`, as the call of a Plan does."
    )
    return call


class _Part(_c.Handle):
    """An object of the C library that belongs to another, which it keeps alive."""

    def __init__(self, get: Callable[..., int], owner: _c.Handle, *arguments: Any) -> None:
        self.owner = owner
        super().__init__(lambda part: get(owner, *arguments, part), lambda _: None)


class Model:
    """One material, prepared by Table.model for the calls of <eos/state.h>. Threads may share it.

    The calls give the same bits and flags as in C, but always work out every member; for a few,
    a plan is quicker. Those that end in _Ye are for a table with a third axis. A call that the
    table cannot answer raises QuestionError. A model keeps its table alive, and cannot be pickled.

    >>> state = libeos.open("ideal-gas").model().from_rho_e(rho=[1, 2], e=3e5)
    >>> state.P.round(), state.counts()
    (array([120000., 240000.]), {})
    """

    from_rho_e = _call("rho,e")
    from_rho_T = _call("rho,T")
    from_rho_P = _call("rho,P")
    from_rho_s = _call("rho,s")
    from_P_T = _call("P,T")
    from_P_h = _call("P,h")
    from_P_s = _call("P,s")
    from_rho_e_Ye = _call("rho,e,Ye")
    from_rho_T_Ye = _call("rho,T,Ye")
    from_rho_P_Ye = _call("rho,P,Ye")

    def __init__(self, handle: _c.Handle, table: Table, options: PlanOptions) -> None:
        self._handle, self._table, self._options = handle, table, options
        self._plans: dict[str, Plan] = {}

    def __repr__(self) -> str:
        return f"<libeos.Model of a table on ({', '.join(self._table.axes)})>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a model cannot be pickled or copied; pickle its table, and make another")

    def plan(self, given: str) -> Plan:
        """The plan behind a call, such as "rho,e". It names the units and the flags.

        >>> air = libeos.open("ideal-gas").model()
        >>> air.plan("rho,T").to_xarray(rho=[1, 2], T=[300, 400, 500])["cs"].dims
        ('rho', 'T')
        """
        if given not in self._plans:
            handle = _Part(lib.eos_model_get_plan, self._handle, _c.encode(given))
            self._plans[given] = Plan(handle, ())
        return self._plans[given]

    @property
    def view(self) -> NDArray[np.void]:
        """The eos_model_view, as an argument for a CuPy RawKernel. It keeps the model alive.

        The kernel includes <eos/state.h>, from libeos.include_dir().
        """
        return _c.view_of(self._handle, of_model=True)

    def coldest(self, rho: Any, **targets: Any) -> State:
        """The state of least energy at this density. It takes `out` and `flags`, as the others do.

        Of device arrays, it takes those of CuPy and PyTorch only.

        >>> round(libeos.open("ideal-gas").model().coldest(rho=1).T)
        10
        """
        return self.from_rho_e(rho, self._least_energy("rho,e", rho), **targets)

    def coldest_Ye(self, rho: Any, Ye: Any, **targets: Any) -> State:
        """The same for a table with a third axis."""
        return self.from_rho_e_Ye(rho, self._least_energy("rho,e,Ye", rho, Ye), Ye, **targets)

    def _least_energy(self, given: str, *inputs: Any) -> Any:
        """As in C, 0 where the table has none, so that the state's flags give the cause."""
        self.plan(given)
        if self._table._find("e") in self._table.axes:
            return float(self._table["e"][0])
        try:
            least = self._bound(*inputs)["min(e)"]
        except OutsideError as error:
            least = error.result["min(e)"]
        if isinstance(least, float):
            return least if least == least else 0.0
        if hasattr(least, "__cuda_ndarray__"):
            raise TypeError("coldest cannot take Numba's arrays; wrap them with cupy.asarray")
        least[least != least] = 0
        return least

    @functools.cached_property
    def _bound(self) -> Plan:
        plan = self.plan("rho,e,Ye" if len(self._table.axes) == 3 else "rho,e")
        density, _, *third = plan.given
        options = self._options.copy()
        options["device"] = plan.device
        return self._table.plan((density, *third), "min(e)", **options)
