//! The builtins that take names as text: `getattr` and its kin, `globals`, `__import__` and `import_module`.

use ruff_python_ast::{self as ast, Expr, FStringPart, InterpolatedStringElement};
use ruff_text_size::Ranged;

use super::Translator;
use crate::declare::Static;
use crate::flow::Local;
use crate::parsed::prefixes;
use crate::parsed::scopes::Source;
use crate::syntax::{name_of, text_of};
use crate::*;

impl<'t> Translator<'_, 't> {
    /// An attribute's name, with how it starts and ends if that is written out. Few attributes will fit both.
    pub(super) fn name_argument(&mut self, name: &'t Expr) -> Local {
        let text = self.expression(name);
        let variable = name_of(name).and_then(|it| self.env.parsed.scopes.lookup(self.scope, it.into(), name.start()));
        let written = match variable
            .filter(|&id| !self.env.is_patched(id))
            .and_then(|id| self.env.parsed.scopes.variables[id].only_source())
        {
            Some(Source::Value(value)) => value,
            _ => name,
        };
        let ends = [true, false].map(|is_start| literal_end(written, is_start).unwrap_or_default());
        if ends == ["", ""] || written.is_string_literal_expr() {
            return text;
        }
        let arguments = [text, self.text(ends[0]), self.text(ends[1])];
        self.hook(Hook::NameWithPattern, &arguments)
    }

    pub(super) fn own_module(&mut self) -> Local {
        self.constant(Constant::Module(self.env.parsed.scopes[self.scope].module))
    }

    pub(super) fn globals(&mut self) -> Local {
        if self.env.is_embedded_code(self.scope) {
            return self.refuse(self.range, "a kernel cannot list the script's globals", "keep the values in a dict");
        }
        let module = self.own_module();
        self.hook(Hook::ModuleNamespace, &[module])
    }

    /// A switch over the modules that the call may mean, all of which are compiled.
    pub(super) fn import_call(&mut self, call: &'t ast::ExprCall, is_builtin: bool) -> Local {
        let argument = |this: &mut Self, name, position| {
            let written = call.arguments.find_argument_value(name, position);
            this.optional(written)
        };
        let name = argument(self, "name", 0);
        let (name, wants_leaf) = if is_builtin {
            let (wanted, level) = (argument(self, "fromlist", 3), argument(self, "level", 4));
            let package = self.text(self.env.parsed.unit_of(self.scope).package.as_str());
            (self.at(call).hook(Hook::AbsoluteName, &[name, package, level]), wanted)
        } else {
            let package = argument(self, "package", 1);
            (self.at(call).hook(Hook::ResolvedName, &[name, package]), self.constant(Constant::Bool(true)))
        };
        let (result, after) = (self.temporary(), self.new_block());
        let written = call.arguments.args.first().and_then(text_of).filter(|name| !name.starts_with('.'));
        let mut candidates = self.env.parsed.unit_of(self.scope).importable.clone();
        candidates.retain(|&name| {
            Some(name.as_str()) == written
                || prefixes(name).all(|name| self.env.parsed.import_from(self.scope, name).is_ok())
        });
        let level = call.arguments.find_argument_value("level", 4).filter(|_| is_builtin);
        if let Some(Static::Constant(Constant::Int(1))) = level.and_then(|level| self.env.meaning(self.scope, level)) {
            let package = self.env.parsed.unit_of(self.scope).package;
            candidates.retain(|&name| prefixes(name).any(|prefix| prefix == package));
        }
        for candidate in candidates {
            let (text, blocks) = (self.text(candidate.as_str()), [self.new_block(), self.new_block()]);
            let is_it = self.operator(Operator::Compare(Comparison::Eq), &[name, text]);
            self.branch_on_test(is_it, Test::Truthy, &[], blocks);
            self.block = blocks[0];
            if let Some(modules) = self.run_modules(candidate) {
                let [top, leaf] = [0, modules.len() - 1].map(|index| self.constant(Constant::Module(modules[index])));
                let arms = [self.new_block(), self.new_block()];
                self.branch_on_test(wants_leaf, Test::Truthy, &[], arms);
                let module = self.choose(arms, |_, is_leaf| if is_leaf { leaf } else { top });
                self.copy(result, module);
            }
            self.jump_then(after, blocks[1]);
        }
        let packages = self.text(&format!(" {} ", self.env.parsed.unit_of(self.scope).whole_packages.join(" ")));
        let never = self.hook(Hook::NoSuchModule, &[name, packages]);
        self.copy(result, never);
        self.flow_into(after);
        result
    }
}

/// The literal text that a string expression surely starts with, or ends with.
fn literal_end<'t>(expression: &'t Expr, is_start: bool) -> Option<&'t str> {
    let outside = |template: &'t str, marks: &[char]| match is_start {
        true => template.split(marks).next(),
        false => template.rsplit(marks).next(),
    };
    match expression {
        Expr::StringLiteral(text) => Some(text.value.to_str()),
        Expr::BinOp(sum) if sum.op == ast::Operator::Add => {
            literal_end(if is_start { &sum.left } else { &sum.right }, is_start)
        }
        Expr::BinOp(filled) if filled.op == ast::Operator::Mod && is_start => outside(text_of(&filled.left)?, &['%']),
        Expr::Call(call) => {
            let method =
                call.func.as_attribute_expr().filter(|method| method.attr.parse() == Ok(BuiltinMethod::Format))?;
            outside(text_of(&method.value)?, &['{', '}'])
        }
        Expr::FString(text) => {
            let [FStringPart::FString(only)] = text.value.as_slice() else { return None };
            match if is_start { only.elements.first() } else { only.elements.last() }? {
                InterpolatedStringElement::Literal(literal) => Some(&literal.value),
                InterpolatedStringElement::Interpolation(_) => None,
            }
        }
        _ => None,
    }
}
