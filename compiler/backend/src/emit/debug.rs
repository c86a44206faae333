//! DWARF for source positions, with a frame for each call that was inlined.

use inkwell::context::Context;
use inkwell::debug_info::{
    AsDIScope, DIFlags, DIFlagsConstants, DILocation, DISubprogram, DWARFEmissionKind, DWARFSourceLanguage,
    DebugInfoBuilder, debug_metadata_version,
};
use inkwell::module::FlagBehavior;
use inkwell::values::FunctionValue;
use rustc_hash::FxHashMap;
use xc_ssa::{OptimisationLevel, OriginId, PositionId, Positions};

use super::code::Code;
use crate::plan::Plan;

const DWARF_VERSION: u32 = 4;

pub struct Debug<'a, 'c> {
    context: &'c Context,
    builder: DebugInfoBuilder<'c>,
    positions: &'a Positions,
    optimised: bool,
    inlined: FxHashMap<OriginId, DISubprogram<'c>>,
    current: Option<(OriginId, DISubprogram<'c>)>,
    /// Within the current function.
    locations: FxHashMap<PositionId, DILocation<'c>>,
}

impl<'a, 'c> Debug<'a, 'c> {
    pub fn new(code: &Code<'c>, plan: &'a Plan) -> Self {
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
        let (builder, _) = code.module.create_debug_info_builder(
            true, language, file, "", "xc", optimised, "", 0, "", kind, 0, false, false, "", "",
        );
        Debug {
            context: code.context,
            builder,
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
