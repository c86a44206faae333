//! Declares a class: its bases, its order of method resolution and its kind.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::{Ranged, TextRange};

use super::{Static, callee, keyword};
use crate::declare::Declarer;
use crate::expand::Field;
use crate::parsed::scopes::{Node, ScopeId};
use crate::syntax::{items_of, text_of};
use crate::*;

/// What only the frontend needs to know of a class.
#[derive(Default)]
pub struct ClassInfo<'t> {
    /// Of its `class` statement, if it has one.
    pub scope: Option<ScopeId>,
    /// Why its `class` statement cannot run.
    pub fault: Option<Fault>,
    pub is_protocol: bool,
    /// Whether `NamedTuple` is among its bases.
    pub is_named_tuple: bool,
    /// Of a dataclass, inherited ones included.
    pub data_fields: Option<Vec<Field>>,
    /// The attributes that a class pattern's positional parts stand for.
    pub match_args: Option<Vec<Symbol>>,
    /// Of an enum that a call makes, each with its value unless that is automatic.
    pub listed_members: Vec<(GlobalId, Option<&'t Expr>)>,
}

/// Builtin classes that CPython does not let a class derive from, or whose instances xc keeps in a way of their own.
const FINAL_CLASSES: [KnownClass; 11] = [
    KnownClass::Bool,
    KnownClass::Range,
    KnownClass::Slice,
    KnownClass::Memoryview,
    KnownClass::NoneType,
    KnownClass::Function,
    KnownClass::Method,
    KnownClass::Generator,
    KnownClass::Coroutine,
    KnownClass::AsyncGenerator,
    KnownClass::Type,
];

impl<'t> Declarer<'t> {
    /// `None` only for a class that is among its own bases.
    pub(crate) fn class_of(&mut self, scope: ScopeId) -> Option<ClassId> {
        if let Some(&known) = self.declarations.classes.get(&scope) {
            return known;
        }
        let Node::Class(node) = self.parsed.scopes[scope].node else {
            unreachable!("only a class statement makes a class")
        };
        self.declarations.classes.insert(scope, None);
        let (outer, mut info) = (self.parent_of(scope), ClassInfo { scope: Some(scope), ..ClassInfo::default() });
        let mut bases: Vec<_> = node.bases().iter().filter_map(|base| self.base(outer, base, &mut info)).collect();
        bases.extend(self.metaclass_base(outer, node, &bases, &mut info));
        let item = self.parsed.unit_of(scope).is_library().then(|| LangItem::of(&node.decorator_list)).flatten();
        let known = if let Some(LangItem::Class(known)) = item { Some(known) } else { None };
        if bases.is_empty() && known != Some(KnownClass::Object) {
            bases.push(self.declared_class(KnownClass::Object));
        }
        let id = self.new_class(outer, self.parsed.scopes[scope].name, node.name.range, bases, info);
        (self.classes[id].qualified_name, self.classes[id].known) = (self.parsed.scopes[scope].qualified_name, known);
        self.declarations.classes.insert(scope, Some(id));
        self.declarations.incomplete.push(id);
        self.classes[id].type_parameters = self.type_parameters(outer, node);
        for decorator in &node.decorator_list {
            self.apply_class_mark(id, outer, &decorator.expression);
        }
        Some(id)
    }

    /// A class with no members.
    pub(crate) fn new_class(
        &mut self,
        outer: ScopeId,
        name: Symbol,
        range: TextRange,
        bases: Vec<ClassId>,
        mut info: ClassInfo<'t>,
    ) -> ClassId {
        let id = self.classes.next_key();
        let order = self.linearise(id, &bases).unwrap_or_else(|| {
            let names: Vec<_> = bases.iter().map(|&base| self.classes[base].name.as_str()).collect();
            let message =
                format!("cannot create a consistent method resolution order (MRO) for bases {}", names.join(", "));
            let (kind, hint) = (self.raising(KnownClass::TypeError), "list each base once, and before its own bases");
            info.fault.get_or_insert(self.fault(outer, range, kind, message, hint));
            [&[id], &self.classes[bases[0]].order[..]].concat()
        });
        let is_shared = bases.iter().any(|&base| self.classes[base].kind == ClassKind::Shared);
        self.declarations.class_info.insert(id, info);
        self.classes.push(Class {
            name,
            qualified_name: name,
            module: self.parsed.scopes[outer].module,
            span: self.parsed.span(outer, range),
            library: self.parsed.unit_of(outer).is_library(),
            known: None,
            kind: if is_shared { ClassKind::Shared } else { ClassKind::Object },
            bases,
            order,
            members: NameMap::default(),
            fields: NameMap::default(),
            type_parameters: Vec::new(),
            required: None,
            slots: None,
            host: None,
            repetition: None,
        })
    }

    fn base(&mut self, outer: ScopeId, base: &'t Expr, info: &mut ClassInfo<'t>) -> Option<ClassId> {
        let plain = base.as_subscript_expr().map_or(base, |subscript| &subscript.value);
        match self.likely_meaning(outer, plain) {
            Some(Static::Constant(Constant::Class(class)) | Static::Annotation(Annotation::Class(class, _))) => {
                let Class { name, known, .. } = self.classes[class];
                if !(self.parsed.unit_of(outer).runs() && known.is_some_and(|known| FINAL_CLASSES.contains(&known))) {
                    return Some(class);
                }
                let (kind, message) = match known {
                    Some(KnownClass::Type) => (FaultKind::Refused, "metaclasses are not supported".to_owned()),
                    _ => (self.raising(KnownClass::TypeError), format!("type '{name}' is not an acceptable base type")),
                };
                info.fault.get_or_insert(self.fault(outer, base, kind, message, ""));
            }
            Some(Static::Form(Form::Generic)) => {}
            Some(Static::Form(Form::Protocol)) => info.is_protocol = true,
            Some(Static::Form(Form::NamedTuple)) => {
                info.is_named_tuple = true;
                return Some(self.declared_class(KnownClass::NamedTupleBase));
            }
            _ => {
                let (message, hint) = ("a base class must be known at compile time", "name the class directly");
                info.fault.get_or_insert(self.fault(outer, base, FaultKind::Refused, message, hint));
            }
        }
        None
    }

    pub(crate) fn is_unknown_name(&mut self, scope: ScopeId, expression: &Expr) -> bool {
        expression.as_name_expr().is_some_and(|name| {
            let symbol = name.id.as_str().into();
            self.parsed.scopes.lookup(scope, symbol, name.start()).is_none()
                && self.unassigned_meaning(scope, symbol).is_none()
        })
    }

    fn metaclass_base(
        &mut self,
        outer: ScopeId,
        node: &'t ast::StmtClassDef,
        bases: &[ClassId],
        info: &mut ClassInfo<'t>,
    ) -> Option<ClassId> {
        let metaclass = &node.arguments.as_ref()?.find_keyword("metaclass")?.value;
        if self.form(outer, metaclass) != Some(Form::AbcMeta) {
            let (message, hint) = ("metaclasses are not supported", "use __init_subclass__, or a class decorator");
            info.fault.get_or_insert(self.fault(outer, metaclass, FaultKind::Refused, message, hint));
            return None;
        }
        let abc = self.declared_class(KnownClass::Abc);
        bases.iter().all(|&base| !self.classes[base].order.contains(&abc)).then_some(abc)
    }

    /// A class that a call makes has no statement to fail.
    pub(crate) fn fail_class(&mut self, class: ClassId, fault: Fault) {
        if self.info(class).scope.is_none() || self.classes[class].library {
            return self.report(Diagnostic::error(fault.span, fault.message));
        }
        self.info(class).fault.get_or_insert(fault);
    }

    /// The C3 order, unless the bases contradict each other.
    fn linearise(&self, class: ClassId, bases: &[ClassId]) -> Option<Vec<ClassId>> {
        let mut lists: Vec<&[ClassId]> =
            bases.iter().map(|&base| &self.classes[base].order[..]).chain([bases]).collect();
        let mut order = vec![class];
        loop {
            lists.retain(|list| !list.is_empty());
            if lists.is_empty() {
                return Some(order);
            }
            let next =
                lists.iter().map(|list| list[0]).find(|head| lists.iter().all(|list| !list[1..].contains(head)))?;
            order.push(next);
            lists.iter_mut().filter(|list| list[0] == next).for_each(|list| *list = &list[1..]);
        }
    }

    fn type_parameters(&mut self, outer: ScopeId, node: &'t ast::StmtClassDef) -> Vec<TypeVariableId> {
        let mut parameters = Vec::new();
        for argument in node.bases().iter().filter_map(Expr::as_subscript_expr).flat_map(|base| items_of(&base.slice)) {
            if let Some(Static::Annotation(Annotation::Variable(variable))) = self.meaning(outer, argument)
                && !parameters.contains(&variable)
            {
                parameters.push(variable);
            }
        }
        parameters
    }

    fn apply_class_mark(&mut self, id: ClassId, outer: ScopeId, decorator: &'t Expr) {
        match self.form(outer, callee(decorator)) {
            Some(Form::Value) => {
                self.classes[id].kind = ClassKind::Value { distinct: keyword(decorator, "distinct").is_some() }
            }
            Some(Form::HostClass) => self.describe_host_class(id, decorator),
            Some(Form::Shared) => self.classes[id].kind = ClassKind::Shared,
            Some(Form::Structural) => {
                let names =
                    decorator.as_call_expr().into_iter().flat_map(|call| &call.arguments.args).filter_map(text_of);
                self.classes[id].required = Some(names.map(|name| self.attribute_name(outer, name)).collect());
            }
            _ => {}
        }
    }

    /// Its instances are plain dicts, so the class is only a name for that.
    pub(super) fn is_typed_dict(&mut self, scope: ScopeId) -> bool {
        let (Node::Class(node), outer) = (self.parsed.scopes[scope].node, self.parent_of(scope)) else { return false };
        self.parsed.unit_of(scope).runs()
            && node.bases().iter().any(|base| self.form(outer, base) == Some(Form::TypedDict))
    }

    pub(crate) fn is_enum(&self, class: ClassId) -> bool {
        let mut order = self.classes[class].order.iter().map(|&class| &self.classes[class]);
        order.any(|class| class.known == Some(KnownClass::Enum))
    }

    /// The attribute that code in this scope means by a name: the library's private one, or a mangled one.
    pub(crate) fn attribute_name(&self, scope: ScopeId, name: &str) -> Symbol {
        const PUBLIC: [&str; 6] = ["_fields", "_field_defaults", "_from_iterable", "_make", "_replace", "_asdict"];
        match self.parsed.unit_of(scope).kind {
            parsed::UnitKind::Generated | parsed::UnitKind::Glue => name.into(),
            _ if !name.starts_with('_') || name.ends_with("__") => name.into(),
            parsed::UnitKind::Library if name.ends_with('_') || PUBLIC.contains(&name) => name.into(),
            parsed::UnitKind::Library => private_name(name),
            _ => match self.mangling_name(scope).filter(|_| name.starts_with("__") && !self.is_micropython(scope)) {
                Some(class) => format!("_{}{name}", class.as_str().trim_start_matches('_')).into(),
                None => name.into(),
            },
        }
    }
}
