//! `@dataclass`.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::{Generated, tuple_text};
use crate::declare::Declarer;
use crate::declare::{Static, callee, keyword};
use crate::parsed::scopes::ScopeId;
use crate::syntax::name_of;
use crate::*;

#[derive(Clone)]
pub struct Field {
    name: Symbol,
    span: Span,
    annotation: Annotation,
    default: Option<GlobalId>,
    factory: Option<GlobalId>,
    /// An `InitVar`: a parameter of `__init__` and `__post_init__`, and no attribute.
    is_passing: bool,
    in_init: bool,
    in_repr: bool,
    in_comparison: bool,
    in_hash: bool,
    keyword_only: bool,
}

impl<'t> Declarer<'t> {
    pub(super) fn expand_dataclass(
        &mut self,
        class: ClassId,
        scope: ScopeId,
        node: &'t ast::StmtClassDef,
        decorator: &'t Expr,
    ) {
        let outer = self.parent_of(scope);
        let [init, repr, eq, match_args] =
            ["init", "repr", "eq", "match_args"].map(|name| self.flag(outer, decorator, name).unwrap_or(true));
        let [order, frozen, unsafe_hash, keyword_only, slots] = ["order", "frozen", "unsafe_hash", "kw_only", "slots"]
            .map(|name| self.flag(outer, decorator, name).unwrap_or(false));
        let all = self.data_fields(class, scope, node, keyword_only);
        let fields: Vec<_> = all.iter().filter(|field| !field.is_passing).collect();
        let values = |owner: &str, chosen: fn(&Field) -> bool| {
            tuple_text(fields.iter().filter(|field| chosen(field)).map(|field| format!("{owner}.{}", field.name)))
        };
        let mut generated = Generated::default();
        if init {
            self.write_init(class, &all, &mut generated);
        }
        if repr {
            let shown: Vec<_> = fields
                .iter()
                .filter(|field| field.in_repr)
                .map(|field| format!("{0}={{self.{0}!r}}", field.name))
                .collect();
            let once = self.lang_item(LangItem::Hook(Hook::ReprOnce));
            let once = generated.preset(Static::Constant(once));
            let text = format!("f'{{type(self).__qualname__}}({})'", shown.join(", "));
            generated.line(format!("def __repr__(self):\n    return {once}(self, lambda self: {text})"));
        }
        let comparisons =
            [("eq", "==", eq), ("lt", "<", order), ("le", "<=", order), ("gt", ">", order), ("ge", ">=", order)];
        for (name, symbol, _) in comparisons.into_iter().filter(|&(.., wanted)| wanted) {
            let [own, other] = ["self", "other"].map(|owner| values(owner, |field| field.in_comparison));
            generated.line(format!("def __{name}__(self, other):"));
            generated
                .line(format!("    return {own} {symbol} {other} if type(other) is type(self) else NotImplemented"));
        }
        if unsafe_hash || (eq && frozen) {
            generated.line(format!("def __hash__(self):\n    return hash({})", values("self", |field| field.in_hash)));
        }
        let names = tuple_text(fields.iter().map(|field| format!("'{}'", field.name)));
        generated.line(format!("def __field_names__(self):\n    return {names}"));
        generated.line(format!("def __field_values__(self):\n    return {}", values("self", |_| true)));
        write_replace(&all, &mut generated);
        let has_init = self.classes[class].members.contains_key(&static_symbol!("__init__"));
        self.add_methods(class, generated);

        if init && !has_init {
            self.annotate_init(class, &all);
        }
        if frozen {
            let guard = self.hook(Hook::RefuseStore);
            self.classes[class].members.insert(Protocol::RefuseStore.symbol(), ClassMember::Method(guard));
        }
        if slots {
            self.classes[class].slots = Some(fields.iter().map(|field| field.name).collect());
        }
        if match_args {
            let positional = all.iter().filter(|field| field.in_init && !field.keyword_only);
            self.info(class).match_args.get_or_insert(positional.map(|field| field.name).collect());
        }
        self.info(class).data_fields = Some(all);
    }

    fn flag(&mut self, scope: ScopeId, call: &'t Expr, name: &str) -> Option<bool> {
        let value = keyword(call, name)?;
        match self.meaning(scope, value) {
            Some(Static::Constant(Constant::Bool(truth))) => return Some(truth),
            Some(Static::Constant(Constant::None)) => {}
            _ => self.error(scope, value, format!("'{name}' must be known at compile time"), "write True or False"),
        }
        None
    }

    fn data_fields(
        &mut self,
        class: ClassId,
        scope: ScopeId,
        node: &'t ast::StmtClassDef,
        mut keyword_only: bool,
    ) -> Vec<Field> {
        let inherited = self.classes[class]
            .order
            .iter()
            .rev()
            .flat_map(|base| self.declarations.class_info[base].data_fields.iter().flatten());
        let mut fields: NameMap<Field> = inherited.map(|field| (field.name, field.clone())).collect();
        for statement in node.body.iter().filter_map(Stmt::as_ann_assign_stmt) {
            match (self.qualifier(scope, &statement.annotation), name_of(&statement.target)) {
                (Some(Form::ClassVar), _) | (_, None) => {}
                (Some(Form::KeywordOnly), _) => keyword_only = true,
                (qualifier, Some(name)) => {
                    let field = self.data_field(class, scope, statement, name, keyword_only);
                    fields.insert(field.name, Field { is_passing: qualifier == Some(Form::InitVar), ..field });
                }
            }
        }
        fields.into_values().collect()
    }

    fn data_field(
        &mut self,
        class: ClassId,
        scope: ScopeId,
        statement: &'t ast::StmtAnnAssign,
        name: &str,
        keyword_only: bool,
    ) -> Field {
        let (attribute, value) = (self.attribute_name(scope, name), statement.value.as_deref());
        let options = value.filter(|&value| self.form(scope, callee(value)) == Some(Form::Field));
        let default = options.map_or(value, |options| keyword(options, "default"));
        if let Some(mutable @ (Expr::List(_) | Expr::Dict(_) | Expr::Set(_) | Expr::ListComp(_) | Expr::DictComp(_))) =
            default
        {
            let (kind, message) =
                (self.raising(KnownClass::ValueError), format!("mutable default for field {name} is not allowed"));
            self.fail_class(class, self.fault(scope, mutable, kind, message, "use field(default_factory=...)"));
        }
        if options.is_some() && default.is_none() {
            self.classes[class].members.shift_remove(&attribute);
        }
        let variable =
            self.parsed.scopes[scope].variables.get(&Symbol::from(name)).copied().filter(|_| default.is_some());
        let inherited =
            self.classes[class].order[1..].iter().find_map(|&base| self.classes[base].members.get(&attribute));
        let inherited = match (value, inherited) {
            (None, Some(&ClassMember::Variable(global))) => Some(global),
            _ => None,
        };
        let factory = options.and_then(|options| keyword(options, "default_factory"));
        let mut flag = |name| options.and_then(|options| self.flag(scope, options, name));
        let [in_init, in_repr, in_comparison] = ["init", "repr", "compare"].map(|name| flag(name).unwrap_or(true));
        let (in_hash, keyword_only) = (flag("hash").unwrap_or(in_comparison), flag("kw_only").unwrap_or(keyword_only));
        let mut annotation = self.annotation(scope, &statement.annotation);
        if default.is_some_and(Expr::is_none_literal_expr) {
            annotation = Annotation::Union(vec![annotation, Annotation::None]);
        }
        Field {
            name: attribute,
            span: self.parsed.span(scope, statement.target.range()),
            annotation,
            default: variable.map(|variable| self.global_of(variable)).or(inherited),
            factory: factory.map(|factory| self.hidden_global(scope, factory, name)),
            is_passing: false,
            in_init,
            in_repr,
            in_comparison,
            in_hash,
            keyword_only,
        }
    }

    fn write_init(&mut self, class: ClassId, fields: &[Field], generated: &mut Generated) {
        let (mut positional, mut named, mut body) = (String::new(), String::new(), String::new());
        for field in fields {
            let name = field.name;
            let made = field.factory.map(|factory| format!("{}()", generated.preset(Static::Global(factory))));
            let default = made.or_else(|| Some(generated.preset(Static::Global(field.default?)).to_string()));
            if field.in_init && !field.keyword_only && default.is_none() && positional.contains('=') {
                let message = format!("non-default argument '{name}' follows default argument");
                let (kind, hint) = (self.raising(KnownClass::TypeError), "give it a default, or move it up".to_owned());
                return self.fail_class(class, Fault { kind, span: field.span, message, hint: hint.into() });
            }
            if field.in_init {
                let parameters = if field.keyword_only { &mut named } else { &mut positional };
                *parameters += &default.as_ref().map_or(format!(", {name}"), |default| format!(", {name}={default}"));
            }
            let value = if field.in_init { Some(name.to_string()) } else { default };
            if let Some(value) = value.filter(|_| !field.is_passing) {
                body += &format!("    __xc_self.{name} = {value}\n");
            }
        }
        let hook = static_symbol!("__post_init__");
        if self.classes[class].order.iter().any(|&base| self.classes[base].members.contains_key(&hook)) {
            let passed = tuple_text(fields.iter().filter(|field| field.is_passing).map(|field| field.name.to_string()));
            body += &format!("    __xc_self.{hook}{passed}\n");
        }
        let star = if named.is_empty() { "" } else { ", *" };
        generated.line(format!("def __init__(__xc_self{positional}{star}{named}):\n{body}    pass"));
    }

    fn annotate_init(&mut self, class: ClassId, fields: &[Field]) {
        let Some(&ClassMember::Method(init)) = self.classes[class].members.get(&static_symbol!("__init__")) else {
            return;
        };
        for parameter in &mut self.definitions[init].parameters {
            parameter.annotation =
                fields.iter().find(|field| field.name == parameter.name).map(|field| field.annotation.clone());
        }
    }
}

fn write_replace(fields: &[Field], generated: &mut Generated) {
    let (mut parameters, mut arguments) = (String::new(), String::new());
    for name in fields.iter().filter(|field| field.in_init).map(|field| field.name) {
        parameters += &format!(", {name}=__xc.ABSENT");
        arguments += &format!("{name}=__xc_self.{name} if {name} is __xc.ABSENT else {name}, ");
    }
    generated.line(format!("@__xc.fresh\ndef __replace__(__xc_self, /{parameters}):"));
    generated.line(format!("    return __xc.class_of(__xc_self)({arguments})"));
}
