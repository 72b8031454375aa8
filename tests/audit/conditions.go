package main

import (
	"go/ast"
	"go/token"
	"slices"
)

var condition = value{{kind: conditionAtom}}

// isSet returns the condition that the state has a value, or with setIfFalseAtom that it has none.
func isSet(v value, kind atomKind) value {
	result := union(condition, v.origins())
	if sources := v.without(unknownAtom, blankAtom); len(sources) == 1 && sources[0].kind == stateAtom {
		result = append(slices.Clip(result), atom{kind: kind, attribute: sources[0].attribute})
	}
	return result
}

func asCondition(v value) value {
	if _, known := v.truth(); known || v.has(conditionAtom) {
		return v
	}
	return isSet(v, setIfTrueAtom)
}

func negate(v value) value {
	if outcome, known := v.truth(); known {
		return boolean(!outcome)
	}
	result := slices.Clone(asCondition(v))
	for i, a := range result {
		switch a.kind {
		case setIfTrueAtom:
			result[i].kind = setIfFalseAtom
		case setIfFalseAtom:
			result[i].kind = setIfTrueAtom
		}
	}
	return result
}

// logical evaluates && and ||.
func (in *interpreter) logical(expr *ast.BinaryExpr, s *scope) value {
	decisive, lost := false, setIfFalseAtom
	if expr.Op == token.LOR {
		decisive, lost = true, setIfTrueAtom
	}
	result := boolean(!decisive)
	for _, operand := range []ast.Expr{expr.X, expr.Y} {
		v := asCondition(in.eval(operand, s))
		if outcome, known := v.truth(); !known {
			result = union(result.without(literalAtom), v.without(lost))
		} else if outcome == decisive {
			return boolean(decisive)
		}
	}
	return result
}

func equal(left, right value) value {
	isText := func(v value) bool { return len(v) == 1 && v[0].kind == textAtom }
	switch {
	case isText(left) && isText(right):
		return boolean(left[0].text == right[0].text)
	case len(right) == 1 && right[0].isZero():
		return isSet(left, setIfFalseAtom)
	}
	return union(condition, union(left, right).origins())
}

// requiredBy returns the attributes that the state must have for a condition to be true.
func requiredBy(v value) []*attribute {
	var required []*attribute
	for _, a := range asCondition(v).only(setIfTrueAtom) {
		required = append(required, a.attribute)
	}
	return required
}
