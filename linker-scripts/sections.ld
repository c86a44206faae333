/* Where an xc program's sections go. It follows a prelude made from the target's file (targets/src/script.rs), which
   defines the addresses and sizes used here, and starts flash with what the chip boots from. No region is given a
   length: xc checks the symbols __xc_image_end and __xc_heap_end afterwards, and says by how much an image is too big.

   RAM, from the bottom: stack, fault stack, statics, trace ring, channel rings, heap. The stack comes first so that an
   overrun leaves RAM and faults, instead of overwriting data. */

SECTIONS {
    .text : {
        . = ALIGN(__xc_trap_alignment);
        *(.text.xc_trap)
        . = ALIGN(__xc_trap_alignment);
        *(.xc.fault)
        /* QEMU runs a loop several times slower if it crosses a page, so the runtime's long ones stay in the first. */
        *(.text.*allocate_anew* .text.mem* .text.*xc_runtime*memory*bytes*)
        KEEP(*(.text.xc_heap_statistics)) /* Only the host calls it. */
        *(.text .text.*)
        __xc_input_user = ABSOLUTE(.);
        *(.xc.uses_input)
        __xc_input_user_end = ABSOLUTE(.);
        . = ALIGN(8);
        __xc_text_end = ABSOLUTE(.);
    }

    /* Some chips read constants from flash through another window than the one they execute it in. */
    .rodata __xc_text_end - __xc_flash_start + __xc_constants_start : AT(__xc_text_end) {
        *(.rodata .rodata.* .srodata .srodata.* .data.rel.ro .data.rel.ro.*)
        . = ALIGN(4);
        __xc_data_image = ABSOLUTE(.);
    }

    .stack __xc_ram_start (NOLOAD) : AT(__xc_ram_start) {
        __xc_stack_bottom = .;
        __xc_stack_limit = . + __xc_stack_reserve;
        . += __xc_stack_size;
        __xc_stack_top = .;
        . += 96;
        __xc_fault_stack_top = .;
    }

    .data : AT(__xc_data_image - __xc_constants_start + __xc_flash_start) {
        __xc_data_start = .;
        *(.data .data.*)
        __xc_trace_user = ABSOLUTE(.);
        *(.xc.uses_trace)
        __xc_trace_user_end = ABSOLUTE(.);
        /* RISC-V reaches 2 KB on either side of this in one instruction. */
        __global_pointer$ = . + 0x600;
        *(.sdata .sdata.*)
        . = ALIGN(4);
        __xc_data_end = .;
    }
    __xc_image_end = LOADADDR(.data) + SIZEOF(.data);

    .bss (NOLOAD) : AT(ADDR(.bss)) {
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(4);
        __xc_trace_start = .;
        . += __xc_trace_user_end != __xc_trace_user ? __xc_trace_size : 0;
        __xc_trace_end = .;
        __xc_zeroed_end = .;
        __xc_output_start = .;
        . += __xc_output_size;
        __xc_input_start = .;
        . += __xc_input_user_end != __xc_input_user ? __xc_output_size : 4;
        __xc_input_size = ABSOLUTE(.) - ABSOLUTE(__xc_input_start);
        . = ALIGN(16);
        __xc_heap_start = .;
    }
    __xc_heap_end = DEFINED(__xc_heap_size) ? __xc_heap_start + __xc_heap_size : MAX(__xc_heap_start, __xc_ram_end);

    /* Not loaded: the host reads it to walk the stack. */
    .eh_frame 0 (INFO) : { KEEP(*(.eh_frame)) }
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.* .eh_frame_hdr) }
}
