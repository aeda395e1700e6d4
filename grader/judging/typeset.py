"""A parsed formula as LaTeX, so that the student sees how it was read."""

import ast
import re

SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly each binds
SYMBOLS = {
    "alpha": r"\alpha",
    "lam": r"\lambda",
    "zk": "z_k",
    "log": r"\ln",
    "log2": r"\log_2",
    "log10": r"\log_{10}",
    "sigmoid": r"\sigma",
}


def typeset(tree: ast.expr, at_least: int = SUM) -> str:
    """In brackets if it binds less tightly than its place needs."""
    latex, binding = _latex(tree)
    return latex if binding >= at_least else rf"\left({latex}\right)"


def _latex(node: ast.expr) -> tuple[str, int]:
    match node:
        case ast.Constant(float(number)):
            digits, _e, power = f"{number:.6g}".partition("e")
            return (rf"{digits} \cdot 10^{{{int(power)}}}", PRODUCT) if power else (digits, ATOM)
        case ast.Name(name):
            return SYMBOLS.get(name) or re.sub(r"(\d+)", r"_{\1}", name), ATOM
        case ast.UnaryOp(sign, operand):
            return ("-" if isinstance(sign, ast.USub) else "+") + typeset(operand, PRODUCT), SUM
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            between = "+" if isinstance(sign, ast.Add) else "-"
            return f"{typeset(left)} {between} {typeset(right, PRODUCT)}", SUM
        case ast.BinOp(ast.UnaryOp(sign, left), ast.Mult() | ast.Div() as operator, right):
            return _latex(ast.UnaryOp(sign, ast.BinOp(left, operator, right)))
        case ast.BinOp(left, ast.Mult(), right):
            return rf"{typeset(left, PRODUCT)} \cdot {typeset(right, PRODUCT)}", PRODUCT
        case ast.BinOp(left, ast.Div(), right):
            return rf"\frac{{{typeset(left)}}}{{{typeset(right)}}}", PRODUCT
        case ast.BinOp(left, ast.Pow(), right):
            return f"{typeset(left, ATOM)}^{{{typeset(right)}}}", POWER
        case ast.Call(ast.Name("exp"), [argument]):
            return f"e^{{{typeset(argument)}}}", POWER
        case ast.Call(ast.Name("sqrt"), [argument]):
            return rf"\sqrt{{{typeset(argument)}}}", ATOM
        case ast.Call(ast.Name(name), [argument]):
            function = SYMBOLS.get(name, rf"\operatorname{{{name}}}")
            return rf"{function}\left({typeset(argument)}\right)", POWER
    raise ValueError("`parse` makes no such node.")
