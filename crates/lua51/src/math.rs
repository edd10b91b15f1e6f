//! Lends the `trig` crate to `c/glibc_math.h`.

macro_rules! export {
    ($($symbol:ident = $function:ident($($argument:ident),*);)*) => {$(
        // SAFETY: no other symbol has this name.
        #[unsafe(no_mangle)]
        extern "C" fn $symbol($($argument: f64),*) -> f64 {
            trig::$function($($argument),*)
        }
    )*};
}

export! {
    evalpad_sin = sin(x);
    evalpad_cos = cos(x);
    evalpad_tan = tan(x);
    evalpad_asin = asin(x);
    evalpad_acos = acos(x);
    evalpad_atan = atan(x);
    evalpad_atan2 = atan2(y, x);
}
