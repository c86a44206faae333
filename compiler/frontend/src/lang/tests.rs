//! Each language item resolves in the library.

use rustc_hash::FxHashSet;
use strum::{VariantArray, VariantNames};

use crate::declare::Static;
use crate::tests::with_whole_library;
use crate::*;

#[test]
fn each_function_and_class_is_marked_once() {
    with_whole_library(|env, _| {
        let hooks = Hook::VARIANTS.iter().map(|&hook| LangItem::Hook(hook));
        let classes = KnownClass::VARIANTS.iter().map(|&class| LangItem::Class(class));
        let intrinsics = Intrinsic::VARIANTS.iter().map(|&intrinsic| LangItem::Intrinsic(intrinsic));
        for item in hooks.chain(classes).chain(intrinsics) {
            let constant = env.lang_item(item);
            assert_eq!(env.item_of(&constant), Some(item));
        }
    });
}

#[test]
fn each_role_has_a_module() {
    with_whole_library(|env, _| {
        for &role in ModuleRole::VARIANTS {
            let module = env.module_with(role);
            assert!(env.has_role(module, role), "{role:?}");
        }
    });
}

#[test]
fn each_form_is_declared() {
    with_whole_library(|env, _| {
        let meanings = env.parsed.scopes.variables.keys().collect::<Vec<_>>().into_iter().filter_map(|variable| {
            let is_global = env.parsed.scopes[env.parsed.scopes.variables[variable].scope].is_module();
            if let Static::Form(form) = is_global.then(|| env.variable_meaning(variable))?? { Some(form) } else { None }
        });
        let declared: Vec<_> = meanings.collect();
        for form in Form::VARIANTS.iter().map(|name| name.parse().unwrap()).filter(|it| !matches!(it, Form::Other(_))) {
            assert!(declared.contains(&form), "{form}");
        }
    });
}

#[test]
fn the_library_uses_each_protocol() {
    with_whole_library(|env, bodies| {
        let members = env.classes.table.values().flat_map(|class| class.members.keys().chain(class.fields.keys()));
        let steps = bodies.iter().flat_map(|body| body.blocks.values()).flat_map(|block| &block.steps);
        let attributes = steps.filter_map(|step| match &step.operation {
            Operation::GetAttribute { name, .. } | Operation::SetAttribute { name, .. } => Some(name),
            _ => None,
        });
        let guard = env.definitions.table.values().find(|it| it.hook == Some(Hook::RefuseStore));
        let guard = guard.map(|definition| private_name(definition.name.as_str()));
        let used: FxHashSet<_> = members.chain(attributes).copied().chain(guard).collect();
        Protocol::VARIANTS.iter().for_each(|name| assert!(used.contains(&name.symbol()), "{name:?}"));
        let (table, home) = (env.declared_class(KnownClass::HostTable), env.hook(Hook::ServeCalls));
        let package = |module: ModuleId| env.parsed.units[module].package;
        let near_glue = env.parsed.units.iter().filter(|&(id, _)| package(id) == package(env.definitions[home].module));
        let texts: Vec<_> = near_glue.map(|(_, unit)| env.parsed.files[unit.file].text.as_str()).collect();
        for name in GlueMember::VARIANTS {
            let is_read = texts
                .iter()
                .any(|text| [format!("glue().{name}"), format!("glue.{name}")].iter().any(|it| text.contains(it)));
            assert!(is_read || env.classes[table].members.contains_key(&Symbol::from(name.to_string())), "{name}");
        }
    });
}

#[test]
fn each_public_name_is_a_builtin() {
    with_whole_library(|env, _| {
        let builtins = env.module_with(ModuleRole::BuiltinNames);
        for &builtin in Builtin::VARIANTS {
            assert!(env.static_member(builtins, <&str>::from(builtin).into()).is_some(), "{builtin:?}");
        }
        for &method in BuiltinMethod::VARIANTS {
            let (class, name) = (env.declared_class(method.class()), Symbol::from(<&str>::from(method)));
            let mut bases = env.classes[class].order.iter();
            assert!(bases.any(|&base| env.classes[base].members.contains_key(&name)), "{method:?}");
        }
    });
}
