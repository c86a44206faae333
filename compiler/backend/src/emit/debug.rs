//! DWARF for source positions, with a frame for each call that was inlined.

use inkwell::context::Context;
use inkwell::debug_info::{
    AsDIScope, DICompileUnit, DIFlags, DIFlagsConstants, DILocation, DISubprogram, DIType, DWARFEmissionKind,
    DWARFSourceLanguage, DebugInfoBuilder, debug_metadata_version,
};
use inkwell::llvm_sys::debuginfo::LLVMDIBuilderInsertDeclareRecordAtEnd;
use inkwell::module::FlagBehavior;
use inkwell::values::{AsValueRef, FunctionValue, GlobalValue, PointerValue};
use rustc_hash::FxHashMap;
use xc_ssa::{OptimisationLevel, OriginId, PositionId, Positions, TypeId};

use super::code::Code;
use crate::plan::ImagePlan;

const DWARF_VERSION: u32 = 4;

pub enum Described {
    Number(TypeId),
    /// A name by which the debugger's script knows it, and a size in bytes.
    Opaque(String, u32),
}

pub struct Debug<'a, 'c> {
    context: &'c Context,
    builder: DebugInfoBuilder<'c>,
    unit: DICompileUnit<'c>,
    positions: &'a Positions,
    optimised: bool,
    inlined: FxHashMap<OriginId, DISubprogram<'c>>,
    current: Option<(OriginId, DISubprogram<'c>)>,
    /// Within the current function.
    locations: FxHashMap<PositionId, DILocation<'c>>,
}

impl<'a, 'c> Debug<'a, 'c> {
    pub fn new(code: &Code<'c>, plan: &'a ImagePlan) -> Self {
        let program = plan.program;
        let optimised = plan.level != OptimisationLevel::None;
        code.module.add_basic_value_flag(
            "Debug Info Version",
            FlagBehavior::Warning,
            code.word(debug_metadata_version()),
        );
        code.module.add_basic_value_flag("Dwarf Version", FlagBehavior::Warning, code.word(DWARF_VERSION));
        let file = &program.positions.origins[program.functions[program.main].origin].file;
        // Line tables alone would leave out the names of functions that have nothing inlined.
        let (language, kind) = (DWARFSourceLanguage::Python, DWARFEmissionKind::Full);
        let (builder, unit) = code.module.create_debug_info_builder(
            true, language, file, "", "xc", optimised, "", 0, "", kind, 0, false, false, "", "",
        );
        Debug {
            context: code.context,
            builder,
            unit,
            positions: &program.positions,
            optimised,
            inlined: FxHashMap::default(),
            current: None,
            locations: FxHashMap::default(),
        }
    }

    pub fn begin_function(&mut self, function: FunctionValue<'c>, origin: OriginId) {
        let subprogram = self.subprogram(origin);
        function.set_subprogram(subprogram);
        self.current = Some((origin, subprogram));
        self.locations.clear();
    }

    pub fn location(&mut self, id: PositionId) -> DILocation<'c> {
        if let Some(&location) = self.locations.get(&id) {
            return location;
        }
        let position = self.positions[id];
        let (origin, subprogram) = self.current.expect("a function is being emitted");
        let caller = match position.inlined_at {
            Some(call) => Some(self.location(call)),
            None if position.origin == origin => None,
            // DWARF wants every chain of calls to end in the function that holds the code.
            None => Some(self.at(self.positions.origins[origin].line, 0, subprogram, None)),
        };
        let scope = if caller.is_some() { self.inlined_subprogram(position.origin) } else { subprogram };
        let location = self.at(position.line, position.column, scope, caller);
        self.locations.insert(id, location);
        location
    }

    /// Describes a variable of the current function. One with no place shows as optimised out.
    pub fn variable(&self, code: &Code<'c>, name: &str, place: Option<(Described, PointerValue<'c>)>) {
        let (origin, subprogram) = self.current.expect("a function is being emitted");
        let (file, line) = (&self.positions.origins[origin].file, self.positions.origins[origin].line);
        let (scope, file) = (subprogram.as_debug_info_scope(), self.builder.create_file(file, ""));
        let (described, place) = place.unzip();
        let ty = self.type_for(described.unwrap_or(Described::Number(TypeId::I64)));
        let variable = self.builder.create_auto_variable(scope, name, file, line, ty, true, DIFlags::ZERO, 0);
        let Some(place) = place else { return };
        let (expression, location) = (self.builder.create_expression(Vec::new()), self.at(line, 0, subprogram, None));
        // SAFETY: all of these belong to this module. inkwell's own method takes the record for an instruction.
        unsafe {
            LLVMDIBuilderInsertDeclareRecordAtEnd(
                self.builder.as_mut_ptr(),
                place.as_value_ref(),
                variable.as_mut_ptr(),
                expression.as_mut_ptr(),
                location.as_mut_ptr(),
                code.here().as_mut_ptr(),
            );
        }
    }

    /// Describes a module's variable.
    pub fn global(&self, name: &str, described: Described, global: GlobalValue<'c>) {
        let (scope, file, ty) = (self.unit.as_debug_info_scope(), self.unit.get_file(), self.type_for(described));
        let described =
            self.builder.create_global_variable_expression(scope, name, "", file, 0, ty, false, None, None, 0);
        global.set_metadata(described.as_metadata_value(self.context), self.context.get_kind_id("dbg"));
    }

    fn type_for(&self, described: Described) -> DIType<'c> {
        // The last of each is DWARF's code for the encoding.
        let (name, bits, encoding) = match described {
            Described::Number(TypeId::BOOL) => ("bool", 8, 2),
            Described::Number(TypeId::F64) => ("float", 64, 4),
            Described::Number(TypeId::F32) => ("float", 32, 4),
            Described::Number(_) => ("int", 64, 5),
            Described::Opaque(name, bytes) => {
                let (scope, file, bits) = (self.unit.as_debug_info_scope(), self.unit.get_file(), u64::from(bytes) * 8);
                let flags = DIFlags::ZERO;
                return self
                    .builder
                    .create_struct_type(scope, &name, file, 0, bits, 0, flags, None, &[], 0, None, "")
                    .as_type();
            }
        };
        self.builder.create_basic_type(name, bits, encoding, DIFlags::ZERO).expect("it has a name").as_type()
    }

    pub fn finish(self) {
        self.builder.finalize();
    }

    fn at(&self, line: u32, column: u32, scope: DISubprogram<'c>, caller: Option<DILocation<'c>>) -> DILocation<'c> {
        self.builder.create_debug_location(self.context, line, column, scope.as_debug_info_scope(), caller)
    }

    fn inlined_subprogram(&mut self, origin: OriginId) -> DISubprogram<'c> {
        if !self.inlined.contains_key(&origin) {
            self.inlined.insert(origin, self.subprogram(origin));
        }
        self.inlined[&origin]
    }

    fn subprogram(&self, origin: OriginId) -> DISubprogram<'c> {
        let origin = &self.positions.origins[origin];
        let file = self.builder.create_file(&origin.file, "");
        let ty = self.builder.create_subroutine_type(file, None, &[], DIFlags::ZERO);
        let (scope, line) = (file.as_debug_info_scope(), origin.line);
        self.builder.create_function(
            scope,
            &origin.name,
            None,
            file,
            line,
            ty,
            true,
            true,
            line,
            DIFlags::ZERO,
            self.optimised,
        )
    }
}
