//! A thin layer over LLVM's builder that speaks in leaves and cannot fail.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::basic_block::BasicBlock;
use inkwell::builder::{Builder, BuilderError};
use inkwell::context::Context;
use inkwell::intrinsics::Intrinsic;
use inkwell::llvm_sys::core::{LLVMReplaceMDNodeOperandWith, LLVMValueAsMetadata};
use inkwell::module::Module;
use inkwell::types::{BasicType, BasicTypeEnum, FunctionType};
use inkwell::values::{
    AsValueRef, BasicMetadataValueEnum, BasicValue, BasicValueEnum, CallSiteValue, FunctionValue,
    InstructionOpcode as Opcode, InstructionValue,
};
use inkwell::{AddressSpace, IntPredicate};
use smallvec::SmallVec;

use crate::plan::layout::Leaf;

pub type Value<'c> = BasicValueEnum<'c>;
pub type Leaves<'c> = SmallVec<[Value<'c>; 2]>;

pub struct Code<'c> {
    pub context: &'c Context,
    pub module: Module<'c>,
    pub builder: Builder<'c>,
}

/// The builder fails only when it is misused.
pub fn built<T>(result: Result<T, BuilderError>) -> T {
    result.expect("the instruction is well formed")
}

pub fn result_of(call: CallSiteValue<'_>) -> Value<'_> {
    call.try_as_basic_value().expect_basic("the callee has a result")
}

pub fn bits_of(value: Value<'_>) -> u32 {
    value.into_int_value().get_type().get_bit_width()
}

pub fn constant_of(value: Value<'_>) -> Option<i64> {
    value.into_int_value().get_sign_extended_constant()
}

/// Types and constants.
impl<'c> Code<'c> {
    pub fn leaf_type(&self, leaf: Leaf) -> BasicTypeEnum<'c> {
        match leaf {
            Leaf::Bool => self.context.bool_type().into(),
            Leaf::Int(8) => self.context.i8_type().into(),
            Leaf::Int(16) => self.context.i16_type().into(),
            Leaf::Int(32) | Leaf::Number => self.context.i32_type().into(),
            Leaf::Int(64) => self.context.i64_type().into(),
            Leaf::Int(_) => self.context.i128_type().into(),
            Leaf::Float(32) => self.context.f32_type().into(),
            Leaf::Float(_) => self.context.f64_type().into(),
            Leaf::Reference { .. } => self.context.ptr_type(AddressSpace::default()).into(),
        }
    }

    /// Several results are returned as a structure.
    pub fn function_type(&self, parameters: &[BasicTypeEnum<'c>], results: &[Leaf]) -> FunctionType<'c> {
        let parameters: Vec<_> = parameters.iter().map(|&ty| ty.into()).collect();
        let results: Vec<_> = results.iter().map(|&leaf| self.leaf_type(leaf)).collect();
        match results[..] {
            [] => self.context.void_type().fn_type(&parameters, false),
            [only] => only.fn_type(&parameters, false),
            _ => self.context.struct_type(&results, false).fn_type(&parameters, false),
        }
    }

    pub fn integer(&self, leaf: Leaf, value: i64) -> Value<'c> {
        self.like(self.zero(leaf), value)
    }

    /// A constant with the type of another integer.
    pub fn like(&self, other: Value<'c>, value: i64) -> Value<'c> {
        let mask = u64::MAX >> 64_u32.saturating_sub(bits_of(other));
        other.into_int_value().get_type().const_int(value as u64 & mask, false).into()
    }

    pub fn word(&self, value: impl Into<i64>) -> Value<'c> {
        self.integer(Leaf::Int(32), value.into())
    }

    pub fn truth(&self, value: bool) -> Value<'c> {
        self.integer(Leaf::Bool, value.into())
    }

    pub fn zero(&self, leaf: Leaf) -> Value<'c> {
        self.leaf_type(leaf).const_zero()
    }

    pub fn null(&self) -> Value<'c> {
        self.zero(Leaf::POINTER)
    }

    /// For a leaf that nothing reads.
    pub fn unused(&self, leaf: Leaf) -> Value<'c> {
        match self.leaf_type(leaf) {
            BasicTypeEnum::IntType(ty) => ty.get_poison().into(),
            BasicTypeEnum::FloatType(ty) => ty.get_poison().into(),
            ty => ty.into_pointer_type().get_poison().into(),
        }
    }

    pub fn attribute(&self, name: &str) -> Attribute {
        self.context.create_enum_attribute(Attribute::get_named_enum_kind_id(name), 0)
    }
}

/// Instructions.
impl<'c> Code<'c> {
    pub fn binary(&self, opcode: Opcode, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        built(self.builder.build_binop(opcode, left, right, ""))
    }

    pub fn with_constant(&self, opcode: Opcode, left: Value<'c>, right: i64) -> Value<'c> {
        self.binary(opcode, left, self.like(left, right))
    }

    pub fn not(&self, value: Value<'c>) -> Value<'c> {
        self.with_constant(Opcode::Xor, value, -1)
    }

    /// Of two integers or two pointers.
    pub fn compare(&self, predicate: IntPredicate, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        built(match left {
            Value::PointerValue(left) => {
                self.builder.build_int_compare(predicate, left, right.into_pointer_value(), "")
            }
            _ => self.builder.build_int_compare(predicate, left.into_int_value(), right.into_int_value(), ""),
        })
        .into()
    }

    pub fn is_zero(&self, value: Value<'c>) -> Value<'c> {
        self.compare(IntPredicate::EQ, value, value.get_type().const_zero())
    }

    pub fn is_between(&self, value: Value<'c>, low: i64, high: i64) -> Value<'c> {
        if low == high {
            return self.compare(IntPredicate::EQ, value, self.like(value, low));
        }
        let above_low = self.with_constant(Opcode::Sub, value, low);
        self.compare(IntPredicate::ULE, above_low, self.like(value, high.wrapping_sub(low)))
    }

    pub fn select(&self, condition: Value<'c>, then: Value<'c>, otherwise: Value<'c>) -> Value<'c> {
        built(self.builder.build_select(condition.into_int_value(), then, otherwise, ""))
    }

    pub fn cast(&self, opcode: Opcode, value: Value<'c>, to: Leaf) -> Value<'c> {
        built(self.builder.build_cast(opcode, value, self.leaf_type(to), ""))
    }

    /// The same low bits as another kind of leaf. Added bits are zero.
    pub fn reinterpret(&self, value: Value<'c>, to: Leaf) -> Value<'c> {
        if value.get_type() == self.leaf_type(to) {
            return value;
        }
        let bits = match value {
            Value::FloatValue(float) if float.get_type() == self.context.f32_type() => {
                self.cast(Opcode::BitCast, value, Leaf::Int(32))
            }
            Value::FloatValue(_) => self.cast(Opcode::BitCast, value, Leaf::Int(64)),
            _ => value,
        };
        let resize = if bits_of(bits) < to.bits() { Opcode::ZExt } else { Opcode::Trunc };
        match to {
            Leaf::Float(width) => self.cast(Opcode::BitCast, self.cast(resize, bits, Leaf::Int(width)), to),
            _ => self.cast(resize, bits, to),
        }
    }

    /// The address of an element of `stride` bytes, within the object that `base` points into.
    pub fn index(&self, base: Value<'c>, stride: u32, index: Value<'c>) -> Value<'c> {
        let element = self.context.i8_type().array_type(stride);
        // SAFETY: one integer index is valid for any element type.
        let address = unsafe {
            self.builder.build_in_bounds_gep(element, base.into_pointer_value(), &[index.into_int_value()], "")
        };
        built(address).into()
    }

    pub fn offset(&self, base: Value<'c>, bytes: u32) -> Value<'c> {
        if bytes == 0 { base } else { self.index(base, 1, self.word(bytes)) }
    }

    pub fn part(&self, structure: Value<'c>, index: u32) -> Value<'c> {
        built(self.builder.build_extract_value(structure.into_struct_value(), index, ""))
    }

    pub fn annotate(&self, instruction: InstructionValue<'c>, kind: &str, operands: &[BasicMetadataValueEnum<'c>]) {
        let node = self.context.metadata_node(operands);
        instruction.set_metadata(node, self.context.get_kind_id(kind)).expect("the metadata is a node");
    }
}

/// Calls.
impl<'c> Code<'c> {
    pub fn call(&self, function: FunctionValue<'c>, arguments: &[Value<'c>]) -> CallSiteValue<'c> {
        let arguments: SmallVec<[_; 8]> = arguments.iter().map(|&argument| argument.into()).collect();
        built(self.builder.build_call(function, &arguments, ""))
    }

    /// Calls a function with the C ABI. The call has its own type, so one symbol may be used with several.
    pub fn call_symbol(&self, symbol: &str, arguments: &[Value<'c>], results: &[Leaf]) -> CallSiteValue<'c> {
        let parameters: SmallVec<[_; 4]> = arguments.iter().map(Value::get_type).collect();
        let ty = self.function_type(&parameters, results);
        let function = self.module.get_function(symbol).unwrap_or_else(|| self.module.add_function(symbol, ty, None));
        let arguments: SmallVec<[_; 4]> = arguments.iter().map(|&argument| argument.into()).collect();
        let address = function.as_global_value().as_pointer_value();
        let call = built(self.builder.build_indirect_call(ty, address, &arguments, ""));
        self.mark(call, &["nounwind"]);
        call
    }

    /// Calls a function that has no effect and reads no memory.
    pub fn call_pure(&self, symbol: &str, arguments: &[Value<'c>], result: Leaf) -> Value<'c> {
        let call = self.call_symbol(symbol, arguments, &[result]);
        self.mark(call, PURE);
        result_of(call)
    }

    pub fn mark(&self, call: CallSiteValue<'c>, attributes: &[&str]) {
        attributes.iter().for_each(|name| call.add_attribute(AttributeLoc::Function, self.attribute(name)));
    }

    pub fn intrinsic(&self, name: &str, overloads: &[BasicTypeEnum<'c>]) -> FunctionValue<'c> {
        let declaration = Intrinsic::find(name).and_then(|found| found.get_declaration(&self.module, overloads));
        declaration.expect("LLVM has the intrinsic")
    }

    /// Calls an intrinsic that is overloaded on the type of its first argument.
    pub fn apply(&self, name: &str, arguments: &[Value<'c>]) -> Value<'c> {
        result_of(self.call(self.intrinsic(name, &[arguments[0].get_type()]), arguments))
    }
}

/// The attribute `memory` with the value 0 is `memory(none)`.
pub const PURE: &[&str] = &["memory", "willreturn", "nosync"];

/// Control flow.
impl<'c> Code<'c> {
    pub fn here(&self) -> BasicBlock<'c> {
        self.builder.get_insert_block().expect("a function is being emitted")
    }

    /// A block that follows the current one in the layout.
    pub fn new_block(&self) -> BasicBlock<'c> {
        self.context.insert_basic_block_after(self.here(), "")
    }

    pub fn enter(&self, block: BasicBlock<'c>) {
        self.builder.position_at_end(block);
    }

    pub fn goto(&self, block: BasicBlock<'c>) {
        built(self.builder.build_unconditional_branch(block));
    }

    pub fn branch(
        &self,
        condition: Value<'c>,
        then: BasicBlock<'c>,
        otherwise: BasicBlock<'c>,
    ) -> InstructionValue<'c> {
        built(self.builder.build_conditional_branch(condition.into_int_value(), then, otherwise))
    }

    pub fn branch_rarely(&self, condition: Value<'c>, then: BasicBlock<'c>, otherwise: BasicBlock<'c>) {
        let branch = self.branch(condition, then, otherwise);
        let weights =
            [self.context.metadata_string("branch_weights").into(), self.word(1).into(), self.word(2000).into()];
        self.annotate(branch, "prof", &weights);
    }

    /// Goes on in a new block, unless the condition sends it to `exit`.
    pub fn leave_if(&self, condition: Value<'c>, exit: BasicBlock<'c>) {
        let rest = self.new_block();
        self.branch(condition, exit, rest);
        self.enter(rest);
    }

    /// Goes on in a new block, after emitting `rare`, which must end its own, for when the condition holds.
    pub fn rarely(&self, condition: Value<'c>, rare: impl FnOnce()) {
        let (then, rest) = (self.new_block(), self.new_block());
        self.branch_rarely(condition, then, rest);
        self.enter(then);
        rare();
        self.enter(rest);
    }

    /// What `slow` gives if the condition holds, which is unlikely, and else what `fast` gives.
    pub fn slow_or_fast<const N: usize>(
        &self,
        condition: Value<'c>,
        slow: impl FnOnce() -> [Value<'c>; N],
        fast: impl FnOnce() -> [Value<'c>; N],
    ) -> [Value<'c>; N] {
        let (join, slow_block, fast_block) = (self.new_block(), self.new_block(), self.new_block());
        self.branch_rarely(condition, slow_block, fast_block);
        self.enter(slow_block);
        let (slow_values, slow_end) = (slow(), self.here());
        self.goto(join);
        self.enter(fast_block);
        let (fast_values, fast_end) = (fast(), self.here());
        self.goto(join);
        self.enter(join);
        std::array::from_fn(|index| {
            let phi = built(self.builder.build_phi(fast_values[index].get_type(), ""));
            phi.add_incoming(&[(&slow_values[index], slow_end), (&fast_values[index], fast_end)]);
            phi.as_basic_value()
        })
    }

    pub fn switch(&self, value: Value<'c>, cases: &[(u16, BasicBlock<'c>)], default: BasicBlock<'c>) {
        let cases: Vec<_> = cases.iter().map(|&(number, block)| (self.word(number).into_int_value(), block)).collect();
        built(self.builder.build_switch(value.into_int_value(), default, &cases));
    }

    pub fn give_back(&self, results: &[Value<'c>]) {
        built(match results {
            [] => self.builder.build_return(None),
            [only] => self.builder.build_return(Some(only as &dyn BasicValue)),
            _ => self.builder.build_aggregate_return(results),
        });
    }

    /// Marks the jump that goes round a loop. LLVM knows a loop's metadata by its first operand, which is itself.
    pub fn ask_to_unroll(&self, jump: InstructionValue<'c>) {
        let text = |text| self.context.metadata_string(text).into();
        let request = self.context.metadata_node(&[text("llvm.loop.unroll.enable")]);
        let node = self.context.metadata_node(&[text("itself"), request.into()]);
        // SAFETY: the node is alive and has this operand. A node that refers to itself becomes distinct in place.
        unsafe { LLVMReplaceMDNodeOperandWith(node.as_value_ref(), 0, LLVMValueAsMetadata(node.as_value_ref())) };
        jump.set_metadata(node, self.context.get_kind_id("llvm.loop")).expect("it is a node");
    }

    pub fn unreachable(&self) {
        built(self.builder.build_unreachable());
    }
}
