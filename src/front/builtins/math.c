// The built-in functions that treat each component alike.
#include "front/builtins/builtins.h"

#include <math.h>

static rw_component_call with(rw_component_call call, rw_ir_node *x, rw_ir_node *y) {
    call.x = x;
    call.y = y;
    return call;
}

static rw_ir_node *radians(rw_component_call call) {
    return OP(FMUL, call.x, NUMBER(G_PI / 180));
}
static rw_ir_node *degrees(rw_component_call call) {
    return OP(FMUL, call.x, NUMBER(180 / G_PI));
}

static rw_ir_node *tangent(rw_component_call call) {
    rw_ir_node *sine = OP(SIN, call.x);
    return OP(FDIV, sine, OP(COS, call.x));
}

static rw_ir_node *arc_tangent(rw_component_call call) {
    return OP(ATAN2, call.x, NUMBER(1));
}

static rw_ir_node *arc_sine(rw_component_call call) {
    rw_ir_node *below = OP(FSUB, NUMBER(1), call.x);
    return OP(ATAN2, call.x, OP(SQRT, OP(FMUL, below, OP(FADD, call.x, NUMBER(1)))));
}

static rw_ir_node *exponential(rw_component_call call) {
    return OP(EXP2, OP(FMUL, call.x, NUMBER(1 / G_LN2)));
}
static rw_ir_node *logarithm(rw_component_call call) {
    return OP(FMUL, OP(LOG2, call.x), NUMBER(G_LN2));
}

// (e^x + sign e^-x) / 2
static rw_ir_node *hyperbolic(rw_component_call call, float sign) {
    rw_ir_node *power = exponential(call);
    return OP(FMUL, OP(FADD, power, OP(FDIV, NUMBER(sign), power)), NUMBER(0.5));
}

static rw_ir_node *hyperbolic_sine(rw_component_call call) {
    return hyperbolic(call, -1);
}
static rw_ir_node *hyperbolic_cosine(rw_component_call call) {
    return hyperbolic(call, 1);
}

// In this form an overflow gives 1, not NaN. Near zero it would cancel, and x itself is closer.
static rw_ir_node *hyperbolic_tangent(rw_component_call call) {
    rw_ir_node *power = OP(EXP2, OP(FMUL, call.x, NUMBER(2 / G_LN2)));
    rw_ir_node *far = OP(FSUB, NUMBER(1), OP(FDIV, NUMBER(2), OP(FADD, power, NUMBER(1))));
    return OP(SELECT, OP(FLT, OP(FABS, call.x), NUMBER(0x1p-7)), call.x, far);
}

// log(x + sqrt(x^2 + shift))
static rw_ir_node *area(rw_component_call call, rw_ir_node *x, float shift) {
    return logarithm(
        with(call, OP(FADD, x, OP(SQRT, OP(FADD, OP(FMUL, x, x), NUMBER(shift)))), NULL));
}

static rw_ir_node *area_sine(rw_component_call call) {
    rw_ir_node *size = area(call, OP(FABS, call.x), 1);
    rw_ir_node *is_negative = OP(FLT, call.x, NUMBER(0));
    return OP(SELECT, is_negative, OP(FNEG, size), size);
}

static rw_ir_node *area_cosine(rw_component_call call) {
    return area(call, call.x, -1);
}

static rw_ir_node *area_tangent(rw_component_call call) {
    rw_ir_node *above = OP(FADD, call.x, NUMBER(1));
    return OP(FMUL, OP(LOG2, OP(FDIV, above, OP(FSUB, NUMBER(1), call.x))), NUMBER(G_LN2 / 2));
}

static rw_ir_node *minimum(rw_component_call call) {
    static const rw_ir_op by_base[] = {RW_OP_FMIN, RW_OP_SMIN, RW_OP_UMIN};
    return rw_ir_apply(call.builder, by_base[call.base], (rw_ir_node *[]){call.x, call.y, NULL});
}

static rw_ir_node *maximum(rw_component_call call) {
    static const rw_ir_op by_base[] = {RW_OP_FMAX, RW_OP_SMAX, RW_OP_UMAX};
    return rw_ir_apply(call.builder, by_base[call.base], (rw_ir_node *[]){call.x, call.y, NULL});
}

static rw_ir_node *clamp(rw_component_call call) {
    return minimum(with(call, maximum(call), call.z));
}
static rw_ir_node *integer_size(rw_component_call call) {
    return OP(SMAX, call.x, OP(SUB, BITS(0), call.x));
}
static rw_ir_node *integer_sign(rw_component_call call) {
    return OP(SMIN, OP(SMAX, call.x, BITS(UINT32_MAX)), BITS(1));
}

static rw_ir_node *sign(rw_component_call call) {
    rw_ir_node *otherwise = OP(SELECT, OP(FLT, call.x, NUMBER(0)), NUMBER(-1), NUMBER(0));
    return OP(SELECT, OP(FLT, NUMBER(0), call.x), NUMBER(1), otherwise);
}

static rw_ir_node *modulo(rw_component_call call) {
    return OP(FSUB, call.x, OP(FMUL, call.y, OP(FLOOR, OP(FDIV, call.x, call.y))));
}

static void split_whole(rw_whole_call call) {
    rw_value whole = rw_new_words(call.lowerer, call.expression->type);
    for (uint32_t i = 0; i < whole.type->size; i++) {
        whole.words[i] = OP(TRUNC, call.arguments[0].words[i]);
        call.result[i] = OP(FSUB, call.arguments[0].words[i], whole.words[i]);
    }
    rw_write(call.lowerer, call.arguments[1], whole);
}

// Exact at both ends, and two operations once fused; between constants, often one.
static rw_ir_node *mix(rw_component_call call) {
    if (rw_ir_is_constant(call.x) && rw_ir_is_constant(call.y)) {
        float span = call.y->constant.f - call.x->constant.f;
        if (isfinite(span) && call.x->constant.f + span == call.y->constant.f) {
            return OP(FADD, call.x, OP(FMUL, call.z, NUMBER(span)));
        }
    }
    rw_ir_node *rest = OP(FSUB, call.x, OP(FMUL, call.z, call.x));
    return OP(FADD, rest, OP(FMUL, call.z, call.y));
}

static rw_ir_node *pick(rw_component_call call) {
    return OP(SELECT, call.z, call.y, call.x);
}
static rw_ir_node *step(rw_component_call call) {
    return OP(SELECT, OP(FLT, call.y, call.x), NUMBER(0), NUMBER(1));
}

static rw_ir_node *smoothstep(rw_component_call call) {
    rw_ir_node *span = OP(FSUB, call.y, call.x);
    rw_ir_node *t =
        OP(FMIN, OP(FMAX, OP(FDIV, OP(FSUB, call.z, call.x), span), NUMBER(0)), NUMBER(1));
    rw_ir_node *square = OP(FMUL, t, t);
    return OP(FMUL, square, OP(FADD, OP(FMUL, t, NUMBER(-2)), NUMBER(3)));
}

static rw_ir_node *is_nan(rw_component_call call) {
    return rw_ir_not(call.builder, OP(FEQ, call.x, call.x));
}
static rw_ir_node *is_infinite(rw_component_call call) {
    return OP(FEQ, OP(FABS, call.x), NUMBER(INFINITY));
}
static rw_ir_node *negate(rw_component_call call) {
    return rw_ir_not(call.builder, call.x);
}
static rw_ir_node *compare(rw_component_call call) {
    return rw_lower_comparison(call.builder, call.row->comparison, call.base, call.x, call.y);
}

static rw_ir_node *slope_across(rw_component_call call) {
    return OP(DDX, call.x);
}
static rw_ir_node *slope_up(rw_component_call call) {
    return OP(DDY, call.x);
}

static rw_ir_node *filter_width(rw_component_call call) {
    rw_ir_node *across = OP(FABS, slope_across(call));
    return OP(FADD, across, OP(FABS, slope_up(call)));
}

#define COMPARISON(name, domain, token)                                                            \
    RW_ROW(name, RW_VECTORS_OF(domain), BOOL_T, (T, T), .each = compare,                           \
           .comparison = RW_TOKEN_##token)

const rw_builtin rw_math_builtins[] = {
    RW_ROW(radians, RW_FLOATS, T, (T), .each = radians),
    RW_ROW(degrees, RW_FLOATS, T, (T), .each = degrees),
    RW_ROW(sin, RW_FLOATS, T, (T), .op = RW_OP_SIN),
    RW_ROW(cos, RW_FLOATS, T, (T), .op = RW_OP_COS),
    RW_ROW(tan, RW_FLOATS, T, (T), .each = tangent),
    RW_ROW(asin, RW_FLOATS, T, (T), .each = arc_sine),
    RW_ROW(acos, RW_FLOATS, T, (T), .op = RW_OP_ACOS),
    RW_ROW(atan, RW_FLOATS, T, (T, T), .op = RW_OP_ATAN2),
    RW_ROW(atan, RW_FLOATS, T, (T), .each = arc_tangent),
    RW_ROW(sinh, RW_FLOATS, T, (T), .each = hyperbolic_sine),
    RW_ROW(cosh, RW_FLOATS, T, (T), .each = hyperbolic_cosine),
    RW_ROW(tanh, RW_FLOATS, T, (T), .each = hyperbolic_tangent),
    RW_ROW(asinh, RW_FLOATS, T, (T), .each = area_sine),
    RW_ROW(acosh, RW_FLOATS, T, (T), .each = area_cosine),
    RW_ROW(atanh, RW_FLOATS, T, (T), .each = area_tangent),
    RW_ROW(pow, RW_FLOATS, T, (T, T), .op = RW_OP_POW),
    RW_ROW(exp, RW_FLOATS, T, (T), .each = exponential),
    RW_ROW(log, RW_FLOATS, T, (T), .each = logarithm),
    RW_ROW(exp2, RW_FLOATS, T, (T), .op = RW_OP_EXP2),
    RW_ROW(log2, RW_FLOATS, T, (T), .op = RW_OP_LOG2),
    RW_ROW(sqrt, RW_FLOATS, T, (T), .op = RW_OP_SQRT),
    RW_ROW(inversesqrt, RW_FLOATS, T, (T), .op = RW_OP_RSQRT),
    RW_ROW(abs, RW_FLOATS, T, (T), .op = RW_OP_FABS),
    RW_ROW(abs, RW_INTS, T, (T), .each = integer_size),
    RW_ROW(sign, RW_FLOATS, T, (T), .each = sign),
    RW_ROW(sign, RW_INTS, T, (T), .each = integer_sign),
    RW_ROW(floor, RW_FLOATS, T, (T), .op = RW_OP_FLOOR),
    RW_ROW(ceil, RW_FLOATS, T, (T), .op = RW_OP_CEIL),
    RW_ROW(trunc, RW_FLOATS, T, (T), .op = RW_OP_TRUNC),
    RW_ROW(round, RW_FLOATS, T, (T), .op = RW_OP_ROUND),
    RW_ROW(roundEven, RW_FLOATS, T, (T), .op = RW_OP_ROUND),
    RW_ROW(fract, RW_FLOATS, T, (T), .op = RW_OP_FRACT),
    RW_ROW(mod, RW_FLOATS, T, (T, T), .each = modulo),
    RW_ROW(mod, RW_VECTORS_OF(RW_FLOATS), T, (T, FLOAT), .each = modulo),
    RW_ROW(modf, RW_FLOATS, T, (T, OUT_T), .whole = split_whole),
    RW_ROW(min, RW_NUMBERS, T, (T, T), .each = minimum),
    RW_ROW(min, RW_VECTORS_OF(RW_NUMBERS), T, (T, SCALAR_T), .each = minimum),
    RW_ROW(max, RW_NUMBERS, T, (T, T), .each = maximum),
    RW_ROW(max, RW_VECTORS_OF(RW_NUMBERS), T, (T, SCALAR_T), .each = maximum),
    RW_ROW(clamp, RW_NUMBERS, T, (T, T, T), .each = clamp),
    RW_ROW(clamp, RW_VECTORS_OF(RW_NUMBERS), T, (T, SCALAR_T, SCALAR_T), .each = clamp),
    RW_ROW(mix, RW_FLOATS, T, (T, T, T), .each = mix),
    RW_ROW(mix, RW_VECTORS_OF(RW_FLOATS), T, (T, T, FLOAT), .each = mix),
    RW_ROW(mix, RW_NUMBERS | RW_BOOLS, T, (T, T, BOOL_T), .each = pick),
    RW_ROW(step, RW_FLOATS, T, (T, T), .each = step),
    RW_ROW(step, RW_VECTORS_OF(RW_FLOATS), T, (FLOAT, T), .each = step),
    RW_ROW(smoothstep, RW_FLOATS, T, (T, T, T), .each = smoothstep),
    RW_ROW(smoothstep, RW_VECTORS_OF(RW_FLOATS), T, (FLOAT, FLOAT, T), .each = smoothstep),
    RW_ROW(isnan, RW_FLOATS, BOOL_T, (T), .each = is_nan),
    RW_ROW(isinf, RW_FLOATS, BOOL_T, (T), .each = is_infinite),
    RW_ROW(floatBitsToInt, RW_FLOATS, INT_T, (T), .op = RW_OP_TO_BITS),
    RW_ROW(floatBitsToUint, RW_FLOATS, UINT_T, (T), .op = RW_OP_TO_BITS),
    RW_ROW(intBitsToFloat, RW_FLOATS, T, (INT_T), .op = RW_OP_FROM_BITS),
    RW_ROW(uintBitsToFloat, RW_FLOATS, T, (UINT_T), .op = RW_OP_FROM_BITS),
    RW_ROW(matrixCompMult, RW_MATRICES, T, (T, T), .op = RW_OP_FMUL),
    COMPARISON(lessThan, RW_NUMBERS, LESS),
    COMPARISON(lessThanEqual, RW_NUMBERS, LESS_EQUAL),
    COMPARISON(greaterThan, RW_NUMBERS, GREATER),
    COMPARISON(greaterThanEqual, RW_NUMBERS, GREATER_EQUAL),
    COMPARISON(equal, RW_NUMBERS | RW_BOOLS, EQUAL),
    COMPARISON(notEqual, RW_NUMBERS | RW_BOOLS, NOT_EQUAL),
    RW_ROW(not, RW_VECTORS_OF(RW_BOOLS), T, (T), .each = negate),
    RW_ROW(dFdx, RW_FLOATS, T, (T), .each = slope_across, .looks_sideways = true),
    RW_ROW(dFdy, RW_FLOATS, T, (T), .each = slope_up, .looks_sideways = true),
    RW_ROW(fwidth, RW_FLOATS, T, (T), .each = filter_width, .looks_sideways = true),
    {0},
};
