/* QEMU loads each section where it runs and zeroes the rest. The command line defines code_start and ram_start. */
ENTRY(entry)
SECTIONS {
    .text code_start : { KEEP(*(.entry)) *(.text .text.* .rodata .rodata.* .srodata .srodata.*) }
    .data ram_start : { *(.data .data.* .sdata .sdata.*) }
    .bss : { *(.sbss .sbss.* .bss .bss.* COMMON) }
    heap_start = ALIGN(8);
    stack_top = ram_start + 8M;
    /DISCARD/ : { *(.eh_frame .ARM.exidx*) }
}
