"""How a kernel is compiled. All use of numba's internals is here.

Left to itself, numba compiles a function again for each constant, width of integer and read-only
array that it is given. It then optimises each copy, wraps it for Python and makes its machine
code, although most are only pasted into their callers. Here a kernel has one *body* of LLVM code.
Only a kernel that Python calls also gets an *entry*: machine code for it and all its callees.
"""

# mypy: disable-error-code="attr-defined, no-untyped-call"

import hashlib
import opcode
import operator
import sys
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from itertools import chain, repeat
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, get_args

import llvmlite.binding as llvm
import numba
import numpy as np
from numba import _dynfunc
from numba.core import compiler, config, event, serialize, types, typing
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.environment import Environment
from numba.core.registry import CPUDispatcher
from numba.core.runtime import _nrt_python, rtsys
from numba.extending import lower_builtin, type_callable

from mosesprep.kernels.cache import cached

Types = tuple[Any, ...]

_LOAD_GLOBAL = opcode.opmap["LOAD_GLOBAL"]


class Kernel(CPUDispatcher):
    """A function that is compiled on first use. It cannot call itself."""

    def __init__(self, function: Callable[..., Any], lean: bool, inline: str | None) -> None:
        """`inline` says who pastes it into its callers: "llvm", "numba" or nobody."""
        options = {"nopython": True, "_nrt": not lean}
        pasting = {"inline": "always"} if inline == "numba" else {}
        super().__init__(function, targetoptions=options | pasting)
        self._lean, self._inline = lean, inline
        self._bodies: dict[Types, tuple[Any, Any]] = {}
        self._entries: dict[Types, Any] = {}
        self._dispatched: dict[Types, Any] = {}

    def __reduce__(self) -> Any:
        """A worker finds it by its name."""
        return self.__qualname__

    @cached_property
    def digest(self) -> str:
        """Changes with the code and the constants that go into the kernel, and nothing else."""
        return _digest(self._lean, self._inline, self.py_func)

    def get_call_template(self, given: Any, keywords: Any) -> tuple[Any, ...]:
        """numba calls this when it meets the kernel in another one."""
        parameters, given = self.fold_argument_types(given, keywords)
        usual = self._usual_types(given, from_python=False)
        signature = typing.signature(self._body(usual)[0].restype, *usual)
        template = typing.make_concrete_template(self.__name__, self.__name__, [signature])
        return template, parameters, usual, {}

    def get_overload(self, arguments: Any) -> Any:
        """The key under which `_body` has told numba of the code."""
        return self._bodies[tuple(arguments)][1]

    def _compile_for_args(self, *values: Any) -> Any:
        """numba calls this when Python passes new types."""
        given = tuple(map(self.typeof_pyval, values))
        with global_compiler_lock:
            if given not in self._dispatched:  # Another thread may have come first.
                self._dispatched[given] = self._entry(self._usual_types(given, from_python=True))
                self._insert([kind._code for kind in given], self._dispatched[given], False)
        return self._dispatched[given]

    def _usual_types(self, given: Types, from_python: bool) -> Types:
        hints = map(self.py_func.__annotations__.get, self.__code__.co_varnames)
        return tuple(map(partial(_usual_type, from_python), given, hints))

    def _name(self, arguments: Types) -> str:
        variant = _digest(_toolchain(self.targetctx.codegen()), *arguments)
        return f"{self.__module__}.{self.__name__}-{self.digest}-{variant}"

    def _body(self, arguments: Types) -> tuple[Any, Any]:
        if arguments not in self._bodies:
            build = partial(self._build_body, arguments)
            descriptor, bitcode = cached(f"{self._name(arguments)}.nbc", build)
            library = _BodyLibrary(self.targetctx.codegen(), self.__name__)
            library._final_module, library._finalized = llvm.parse_bitcode(bitcode), True
            self.targetctx.insert_user_function(library, descriptor, [library])
            self._bodies[arguments] = descriptor, library
        return self._bodies[arguments]

    def _build_body(self, arguments: Types) -> bytes:
        flags = self.targetdescr.options.parse_as_flags(compiler.Flags(), self.targetoptions)
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        attributes = ["alwaysinline"] if self._inline else []
        library = _BodyLibrary(self.targetctx.codegen(), self.__name__, *attributes)
        details = {"dispatcher": self, "args": arguments, "return_type": None}
        with event.trigger_event("numba:compile", details):
            descriptor = compiler.compile_extra(
                self.typingctx, self.targetctx, self.py_func, arguments, None, flags, {}, library
            ).fndesc
        library._ensure_finalized()
        function = library.get_function(descriptor.mangled_name)
        # numba's symbols are unique only within a process.
        symbol = self._name(arguments).replace("-", "_")
        function.name = descriptor.mangled_name = f"_ZN{len(symbol)}{symbol}E"
        descriptor.env_name, descriptor.typemap, descriptor.calltypes = f"{symbol}.env", None, None
        return bytes(serialize.dumps((descriptor, library._final_module.as_bitcode())))

    def _entry(self, arguments: Types) -> Any:
        """Load the machine code, without the parts of numba that only compiling needs."""
        if arguments not in self._entries:
            build = partial(self._build_entry, arguments)
            symbols, constants, code = cached(f"{self._name(arguments)}.nbo", build)
            codegen, environment = self.targetctx.codegen(), Environment(self.py_func.__globals__)
            environment.consts[:] = constants
            engine = _engine(codegen)
            engine.add_object_file(llvm.ObjectFileRef.from_data(code))
            engine.finalize_object()
            address = engine.get_function_address(symbols[0])
            codegen.set_env(symbols[1], environment)
            self._entries[arguments] = _dynfunc.make_function(
                sys.modules[self.__module__], self.__name__, "", address, environment, ()
            )
        return self._entries[arguments]

    def _build_entry(self, arguments: Types) -> bytes:
        self.targetctx.refresh()
        descriptor, body = self._body(arguments)
        context = self.targetctx.subtarget(enable_nrt=not self._lean)
        # The wrapper for Python runs once a call, but is often larger than the kernel.
        library = _Library(context.codegen(), self.__name__, "noinline", "optnone")
        environment = Environment(self.py_func.__globals__)
        with context.push_code_library(library):
            context.create_cpython_wrapper(library, descriptor, environment, None, True)
        library.add_linking_library(body)
        library.add_linking_library(rtsys.library)
        library.finalize()
        code = context.codegen()._tm.emit_object(library._final_module)
        symbols = descriptor.llvm_cpython_wrapper_name, descriptor.env_name
        return bytes(serialize.dumps((symbols, environment.consts, code)))


class _Library(JITCodeLibrary):
    """LLVM code that is not loaded. `attributes` are for the functions that numba adds to it."""

    def __init__(self, codegen: Any, name: str, *attributes: str) -> None:
        super().__init__(codegen, name)
        self._attributes = attributes

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            for attribute in self._attributes if function.blocks else ():
                function.attributes.add(attribute)
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        """As numba's, which spends as long again on mere declarations."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration and "optnone" not in self._attributes:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        assert not self._dynamic_globals, f"{self.name} uses a global array too large to be cached"
        self._finalized = True


class _BodyLibrary(_Library):
    def _optimize_final_module(self) -> None:
        """Each entry optimises this code together with its callers."""


def _usual_type(from_python: bool, kind: Any, hint: Any) -> Any:
    """An `int` is 64 bits wide, an integer suits a `float`, and nothing is constant."""
    kind, named = types.unliteral(kind), getattr(kind, "instance_class", None)
    if isinstance(kind, types.Array):
        return kind.copy(readonly=False)
    if isinstance(kind, types.Integer) and kind != types.uint64 and hint in (int, float):
        return types.int64 if hint is int else types.float64
    if isinstance(kind, types.BaseTuple) and (from_python or not named):  # Kernels cannot cast one.
        hints = named.__annotations__.values() if named else get_args(hint)
        parts = map(partial(_usual_type, from_python), kind.types, chain(hints, repeat(None)))
        return types.BaseTuple.from_types(list(parts), named)
    return kind


def define_indexing(item: Callable[..., int], put: Callable[..., None]) -> None:
    """Give kernels these two as single instructions, which need no compiling for each array."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (array, index, *stored), values = signature.args, list(arguments)
        values[1] = context.cast(builder, values[1], index, types.uint64)
        if stored:
            store = context.get_function(operator.setitem, types.none(array, types.uint64, *stored))
            return store(builder, values)
        load = context.get_function(operator.getitem, array.dtype(array, types.uint64))
        return context.cast(builder, load(builder, values), array.dtype, types.int64)

    type_callable(item)(lambda _: lambda array, index: types.int64)
    type_callable(put)(lambda _: lambda array, index, value: types.none)
    lower_builtin(item, types.Array, types.Integer)(lower)
    lower_builtin(put, types.Array, types.Integer, types.Any)(lower)


@cache
def _engine(codegen: Any) -> Any:
    """Return LLVM's loader, told of numba's allocator. numba would first compile a library."""
    for name, address in _nrt_python.c_helpers.items():
        llvm.add_symbol(name if name.startswith("_") else f"NRT_{name}", address)
    return codegen._engine._ee


@cache
def _toolchain(codegen: Any) -> str:
    versions = sys.version_info[:2], numba.__version__, llvm.llvm_version_info, np.__version__
    settings = int(config.OPT), config.BOUNDSCHECK, codegen.magic_tuple()
    return _digest(versions, settings, Path(__file__).read_bytes())


def _digest(*values: Any) -> str:
    return hashlib.sha256(repr(_describe(values)).encode()).hexdigest()[:16]


def _describe(value: Any) -> Any:
    """Return what matters of a value for compiled code, in a form that `repr` shows in full."""
    match value:
        case Kernel():
            return value.digest
        case FunctionType():
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            loaded = dict(_globals(value.__code__, value.__globals__))
            parts = value.__code__, value.__defaults__, cells, *loaded.values()
            return value.__module__, value.__name__, value.__annotations__, _describe(parts)
        case CodeType():
            return value.co_code, value.co_names, value.co_varnames, _describe(value.co_consts)
        case np.ndarray():
            return str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest()
        case tuple() | list():
            return _describe(type(value)), [_describe(part) for part in value]
        case types.BaseTuple():
            return _describe((getattr(value, "instance_class", None), value.types))
        case type():
            members = repr(getattr(value, "__members__", None))
            return value.__module__, value.__name__, getattr(value, "_fields", None), members
        case ModuleType():
            return value.__name__
    if hasattr(value, "_defn"):  # An intrinsic writes LLVM code, by any means.
        return value._name, Path(value._defn.__code__.co_filename).read_bytes()
    return repr(value)


def _globals(code: CodeType, space: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield the globals that code loads, and what it may take from modules of ours."""
    argument = 0
    # `dis.get_instructions` would double the time to load a kernel.
    for operation, byte in zip(code.co_code[::2], code.co_code[1::2], strict=True):
        argument |= byte
        if operation == _LOAD_GLOBAL:
            name = code.co_names[argument >> 1]
            yield name, (value := space.get(name))
            if isinstance(value, ModuleType) and value.__name__.startswith("mosesprep."):
                yield from ((f"{name}.{part}", vars(value).get(part)) for part in code.co_names)
        argument = argument << 8 if operation == opcode.EXTENDED_ARG else 0
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _globals(inner, space)
