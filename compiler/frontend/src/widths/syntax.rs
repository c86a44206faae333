//! Reads a function, and states what each piece of it requires of the types.

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{self as ast, CmpOp, Expr, Number, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::constraints::Constraint;
use super::types::{Type, TypeId, Width};
use super::{Inference, Site};
use crate::declare::Static;
use crate::parsed::scopes::{Node, ScopeId, VariableId};
use crate::*;

impl<'t> Visitor<'t> for Inference<'_, 't> {
    fn visit_stmt(&mut self, statement: &'t Stmt) {
        match statement {
            Stmt::Assign(assignment) => {
                let value = self.expression(&assignment.value);
                assignment.targets.iter().for_each(|target| self.assign(target, value));
            }
            Stmt::AnnAssign(ast::StmtAnnAssign { target, annotation, value: Some(value), .. }) => {
                let (declared, value) = (self.annotated(self.scope, Some(annotation)), self.expression(value));
                self.assign(target, declared);
                self.assign(target, value);
            }
            Stmt::AugAssign(update) => {
                let operands = [self.expression(&update.target), self.expression(&update.value)];
                self.operation_on(update.range(), update.op, operands, operands[0]);
            }
            Stmt::For(repeated) => {
                let item = self.item_of(&repeated.iter);
                self.assign(&repeated.target, item);
                self.visit_body(&repeated.body);
                self.visit_body(&repeated.orelse);
            }
            Stmt::Return(ast::StmtReturn { value: Some(value), .. }) => {
                let value = self.expression(value);
                self.result.into_iter().for_each(|result| self.types.unify(result, value));
            }
            Stmt::FunctionDef(function) => {
                let variable = self.variable_named(self.scope, function.name.as_str().into());
                let scope = self.env.parsed.scopes.opened_by(function);
                let signature = self.signature(scope);
                self.types.unify(variable, signature);
                self.function_body(scope, signature);
            }
            Stmt::With(block) => {
                block.items.iter().for_each(|item| self.enter(item));
                self.visit_body(&block.body);
            }
            Stmt::ClassDef(_) | Stmt::AnnAssign(_) | Stmt::TypeAlias(_) => {}
            _ => walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'t Expr) {
        self.expression(expression);
    }
}

impl<'t> Inference<'_, 't> {
    pub(super) fn read(&mut self, body: usize) {
        let (Some(function), Some(signature)) = (self.bodies[body].function, self.bodies[body].signature) else {
            return;
        };
        self.bodies[body].is_read = true;
        let caller = std::mem::replace(&mut self.current, body);
        if self.env.is_artiq(function) {
            self.function_body(function, signature);
        } else {
            // The glue's functions give the members of modules, and properties.
            self.as_attribute(|this| this.function_body(function, signature));
        }
        self.current = caller;
    }

    pub(super) fn within<T>(&mut self, scope: ScopeId, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = read(self);
        self.scope = outer;
        result
    }

    pub(super) fn signature(&mut self, function: ScopeId) -> TypeId {
        let node = self.env.parsed.scopes[function].node;
        let declared = |this: &mut Self, name: &str, written| {
            let outer = this.env.parent_of(function);
            this.host_annotation(function, name).unwrap_or_else(|| this.annotated(outer, written))
        };
        let mut parameters = Vec::new();
        for parameter in node.parameters().into_iter().flat_map(|all| all.iter_non_variadic_params()) {
            let name = Symbol::from(parameter.name().as_str());
            let declared = declared(self, name.as_str(), parameter.annotation());
            self.within(function, |this| this.site(parameter.name().range(), Site::Arrival, declared));
            parameters.push((name, declared));
        }
        let returns = if let Node::Function(function) = node { function.returns.as_deref() } else { None };
        let result = declared(self, "return", returns);
        self.types.add(Type::Function(parameters.into(), result))
    }

    /// ARTIQ first reads a body with no knowledge of its annotations or its callers, which leaves more widths open.
    fn function_body(&mut self, function: ScopeId, signature: TypeId) {
        let (node, mut parameters, result) = (self.env.parsed.scopes[function].node, Vec::new(), self.unknown());
        for parameter in node.parameters().into_iter().flat_map(|all| all.iter_non_variadic_params()) {
            let name = Symbol::from(parameter.name().as_str());
            let own = self.variable_named(function, name);
            let default = match (self.env.host_default(function, name.as_str()), parameter.default()) {
                (Some(variable), _) => self.outer_name(&format!("={name}"), variable),
                (None, Some(default)) => {
                    Some(self.within(self.env.parent_of(function), |this| this.expression(default)))
                }
                (None, None) => None,
            };
            default.into_iter().for_each(|default| self.types.unify(own, default));
            parameters.push((name, own));
        }
        let outer = self.result.replace(result);
        self.within(function, |this| match node {
            Node::Function(function) => this.visit_body(&function.body),
            Node::Lambda(lambda) => {
                let value = this.expression(&lambda.body);
                this.types.unify(result, value);
            }
            _ => {}
        });
        self.result = outer;
        let found = self.types.add(Type::Function(parameters.into(), result));
        self.types.unify(found, signature);
    }

    fn assign(&mut self, target: &'t Expr, value: TypeId) {
        if let Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) = target {
            let targets: Vec<TypeId> = elts.iter().map(|_| self.unknown()).collect();
            elts.iter().zip(&targets).for_each(|(target, &item)| self.assign(target, item));
            if !elts.iter().any(Expr::is_starred_expr) {
                self.require(Constraint::Unpack { subject: value, targets });
            }
        } else {
            let target = self.expression(target);
            self.types.unify(target, value);
        }
    }

    fn enter(&mut self, item: &'t ast::WithItem) {
        let object = self.expression(&item.context_expr);
        let [callee, _] = ["__enter__", "__exit__"]
            .map(|name| self.outcome(|result| Constraint::Attribute { object, name: name.into(), result }));
        if let Some(target) = &item.optional_vars {
            let value = self.outcome(|result| Constraint::Call { callee, arguments: Vec::new(), result });
            self.assign(target, value);
        }
    }

    pub(super) fn expression(&mut self, expression: &'t Expr) -> TypeId {
        let range = expression.range();
        let kind = match expression {
            Expr::NumberLiteral(literal) => match &literal.value {
                Number::Int(number) => {
                    let literal = self.literal(number.as_i64().map_or(Width::Wide, Width::of));
                    return self.site(range, Site::Source, literal);
                }
                Number::Float(_) => Type::Float,
                Number::Complex { .. } => Type::Unknown,
            },
            Expr::Name(name) => return self.name(expression, name),
            Expr::Attribute(attribute) => {
                if let Some(known) = self.static_value(expression) {
                    return known;
                }
                let (object, name) =
                    (self.expression(&attribute.value), self.env.attribute_name(self.scope, &attribute.attr));
                let value = self.outcome(|result| Constraint::Attribute { object, name, result });
                return self.site(range, Site::Read, value);
            }
            Expr::Subscript(subscript) => return self.subscript(subscript),
            Expr::Slice(slice) => {
                self.common_type([&slice.lower, &slice.upper, &slice.step].into_iter().flatten().map(|bound| &**bound));
                Type::Unknown
            }
            Expr::Call(call) => return self.call(call),
            Expr::BinOp(binary) => {
                let (operands, result) =
                    ([self.expression(&binary.left), self.expression(&binary.right)], self.unknown());
                self.operation_on(range, binary.op, operands, result);
                return result;
            }
            Expr::UnaryOp(unary) if unary.op != ast::UnaryOp::Not => return self.expression(&unary.operand),
            Expr::BoolOp(choice) => return self.common_type(&choice.values),
            Expr::If(choice) => {
                self.expression(&choice.test);
                return self.common_type([&*choice.body, &*choice.orelse]);
            }
            Expr::Named(named) => {
                let value = self.expression(&named.value);
                self.assign(&named.target, value);
                return value;
            }
            Expr::Compare(comparison) => {
                self.comparison(comparison);
                Type::Unknown
            }
            Expr::List(ast::ExprList { elts, .. }) | Expr::Set(ast::ExprSet { elts, .. }) => {
                Type::List(self.common_type(elts))
            }
            Expr::Tuple(tuple) if !tuple.iter().any(Expr::is_starred_expr) => {
                Type::Tuple(tuple.iter().map(|item| self.expression(item)).collect())
            }
            Expr::Dict(dict) => {
                dict.iter_keys().flatten().for_each(|key| self.visit_expr(key));
                Type::Dict(self.common_type(dict.iter_values()))
            }
            Expr::ListComp(it) => {
                Type::List(self.comprehension(self.env.parsed.scopes.opened_by(it), &it.generators, &it.elt))
            }
            Expr::SetComp(it) => {
                Type::List(self.comprehension(self.env.parsed.scopes.opened_by(it), &it.generators, &it.elt))
            }
            Expr::Generator(it) => {
                Type::List(self.comprehension(self.env.parsed.scopes.opened_by(it), &it.generators, &it.elt))
            }
            Expr::DictComp(it) => {
                Type::Dict(self.comprehension(self.env.parsed.scopes.opened_by(it), &it.generators, &it.value))
            }
            Expr::Lambda(lambda) => {
                let scope = self.env.parsed.scopes.opened_by(lambda);
                let signature = self.signature(scope);
                self.function_body(scope, signature);
                return signature;
            }
            _ => {
                walk_expr(self, expression);
                Type::Unknown
            }
        };
        self.types.add(kind)
    }

    pub(super) fn common_type(&mut self, expressions: impl IntoIterator<Item = &'t Expr>) -> TypeId {
        let common = self.unknown();
        for expression in expressions {
            let own = self.expression(expression);
            self.types.unify(common, own);
        }
        common
    }

    pub(super) fn item_of(&mut self, container: &'t Expr) -> TypeId {
        let container = self.expression(container);
        self.outcome(|result| Constraint::Item { container, result })
    }

    fn local(&mut self, variable: VariableId) -> TypeId {
        *self.bodies[self.current].variables.entry(variable).or_insert_with(|| self.types.add(Type::Unknown))
    }

    fn variable_named(&mut self, scope: ScopeId, name: Symbol) -> TypeId {
        match self.env.parsed.scopes.target(scope, name) {
            Some(variable) => self.local(variable),
            None => self.unknown(),
        }
    }

    fn name(&mut self, expression: &'t Expr, name: &ast::ExprName) -> TypeId {
        let scopes = &self.env.parsed.scopes;
        let found = match scopes.lookup(self.scope, name.id.as_str().into(), name.start()) {
            Some(variable) if scopes[scopes[scopes.variables[variable].scope].frame].is_module() => {
                self.outer_name(&name.id, variable)
            }
            Some(variable) => {
                // An inner function takes a constant straight from its literal.
                let site = if scopes.variables[variable].is_shared { Site::Arrival } else { Site::Read };
                let local = self.local(variable);
                return self.site(name.range, site, local);
            }
            None => self.static_value(expression),
        };
        let found = found.unwrap_or_else(|| self.unknown());
        self.site(name.range, Site::Arrival, found)
    }

    /// For what the library defines.
    fn static_value(&mut self, expression: &'t Expr) -> Option<TypeId> {
        match self.env.meaning(self.scope, expression)? {
            Static::Constant(Constant::Float(_)) => Some(self.types.add(Type::Float)),
            Static::Constant(constant) => self.definition(&constant),
            _ => None,
        }
    }

    fn subscript(&mut self, subscript: &'t ast::ExprSubscript) -> TypeId {
        let (container, index) = (self.expression(&subscript.value), &*subscript.slice);
        self.expression(index);
        let indices = index.as_tuple_expr().map_or(std::slice::from_ref(index), |tuple| &tuple.elts);
        let count = indices.iter().filter(|index| !index.is_slice_expr()).count();
        if count == 0 {
            return container;
        }
        let position = index.as_number_literal_expr().and_then(|literal| literal.value.as_int()?.as_usize());
        let item = self.outcome(|result| Constraint::Subscript { container, position, count, result });
        self.site(subscript.range, Site::Read, item)
    }

    fn call(&mut self, call: &'t ast::ExprCall) -> TypeId {
        let builtin = self.env.artiq_builtin(self.scope, &call.func);
        if let Some(result) = builtin.and_then(|builtin| self.builtin_call(builtin, call)) {
            return result;
        }
        let (callee, written) = (self.expression(&call.func), &call.arguments);
        let mut arguments: Vec<_> = written.args.iter().map(|argument| (None, self.expression(argument))).collect();
        arguments.truncate(written.args.iter().position(Expr::is_starred_expr).unwrap_or(arguments.len()));
        for keyword in &written.keywords {
            let value = self.expression(&keyword.value);
            arguments.extend(keyword.arg.as_ref().map(|name| (Some(name.as_str().into()), value)));
        }
        self.outcome(|result| Constraint::Call { callee, arguments, result })
    }

    fn operation_on(&mut self, range: TextRange, operator: ast::Operator, operands: [TypeId; 2], result: TypeId) {
        self.require(Constraint::Operation { place: self.place(range), operator, operands, result });
    }

    fn comparison(&mut self, comparison: &'t ast::ExprCompare) {
        let mut left = self.expression(&comparison.left);
        for (operator, right) in comparison.ops.iter().zip(&comparison.comparators) {
            let right = self.expression(right);
            match operator {
                CmpOp::Is | CmpOp::IsNot => self.types.unify(left, right),
                CmpOp::In | CmpOp::NotIn => _ = self.require(Constraint::Item { container: right, result: left }),
                _ => _ = self.require(Constraint::Comparison([left, right])),
            }
            left = right;
        }
    }

    /// Gives the type of its items.
    fn comprehension(&mut self, scope: ScopeId, clauses: &'t [ast::Comprehension], item: &'t Expr) -> TypeId {
        for (index, clause) in clauses.iter().enumerate() {
            let each = self.within(if index == 0 { self.scope } else { scope }, |this| this.item_of(&clause.iter));
            self.within(scope, |this| {
                this.assign(&clause.target, each);
                clause.ifs.iter().for_each(|condition| this.visit_expr(condition));
            });
        }
        self.within(scope, |this| this.expression(item))
    }
}
