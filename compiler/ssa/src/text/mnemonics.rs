//! The words for operators, written once for the printer and the parser.

use crate::il::{BinaryOp, CheckedOp, CompareOp, Conversion, UnaryOp};

pub trait Mnemonic: Sized {
    fn word(self) -> &'static str;
    fn from_word(word: &str) -> Option<Self>;
}

macro_rules! mnemonics {
    ($operator:ident: $($variant:ident $word:literal),* $(,)?) => {
        impl Mnemonic for $operator {
            fn word(self) -> &'static str {
                match self {
                    $($operator::$variant => $word,)*
                }
            }

            fn from_word(word: &str) -> Option<Self> {
                match word {
                    $($word => Some($operator::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

mnemonics! { UnaryOp:
    Not "not", LeadingZeros "leading_zeros", TrailingZeros "trailing_zeros", CountOnes "count_ones",
    FloatNegate "float_negate", FloatAbs "float_abs", Sqrt "sqrt", Floor "floor", Ceil "ceil", Trunc "trunc",
    RoundEven "round_even",
}

mnemonics! { BinaryOp:
    Add "add", Sub "sub", Mul "mul", AddExact "add_exact", SubExact "sub_exact", MulExact "mul_exact",
    MulHigh "mul_high", FloorDiv "floor_div", FloorMod "floor_mod", DivUnsigned "div_unsigned",
    RemUnsigned "rem_unsigned", And "and", Or "or", Xor "xor", Shl "shl", Shr "shr", ShrUnsigned "shr_unsigned",
    FloatAdd "float_add", FloatSub "float_sub", FloatMul "float_mul", FloatDiv "float_div", CopySign "copy_sign",
}

mnemonics! { CheckedOp: Add "add", Sub "sub", Mul "mul", Shl "shl" }

mnemonics! { CompareOp: Eq "eq", Ne "ne", Lt "lt", Le "le", LtUnsigned "lt_unsigned", LeUnsigned "le_unsigned" }

mnemonics! { Conversion:
    SignExtend "sign_extend", ZeroExtend "zero_extend", Truncate "truncate", SignedToFloat "signed_to_float",
    UnsignedToFloat "unsigned_to_float", FloatToSigned "float_to_signed", FloatResize "float_resize", Bits "bits",
}
