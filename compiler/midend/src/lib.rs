//! Infers types, instantiates definitions from roots and lowers them to the IL.
