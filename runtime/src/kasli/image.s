// The start of an image for a Kasli. It makes the bytes of a static program a shared library that ARTIQ's loader takes,
// with a slot for each symbol of the firmware's, and the tables with which its unwinder finds the stubs.

.macro each_call action
.irp name, rpc_send, rpc_send_async, rpc_recv, core_log, rtio_log, cache_get, cache_put, rtio_init, rtio_get_counter
\action \name
.endr
.irp name, rtio_get_destination_status, rtio_output_wide, rtio_input_timestamp, rtio_input_data
\action \name
.endr
.irp name, rtio_input_timestamped_data, dma_record_start, dma_record_stop, dma_erase, dma_retrieve, dma_playback
\action \name
.endr
.irp name, i2c_start, i2c_restart, i2c_stop, i2c_write, i2c_read, i2c_switch_select, spi_set_config, spi_write, spi_read
\action \name
.endr
.endm

.macro each_import action
.irp name, rtio_output, now, __artiq_personality, __artiq_end_catch
\action \name
.endr
each_call \action
.endm

.macro segment kind, start, end
.word \kind, \start - .Lbase, \start - .Lbase, \start - .Lbase, \end - \start, \end - \start, 7, 4
.endm

.macro export name, offset
.word .Lname_\name - .Lstrings, \offset, 0, 0x00010010
.endm

.macro import name
.word .Lname_\name - .Lstrings, 0, 0, 0x10
.endm

.macro relocation name
.word .Lslot_\name - .Lbase, .Lsymbol << 8 | 5, 0
.set .Lsymbol, .Lsymbol + 1
.endm

.macro string name
.Lname_\name: .asciz "\name"
.endm

.macro slot name
.Lslot_\name: .word 0
.endm

.macro unlinked name
.word 0
.endm

// The slot is read at every call, since recording a DMA trace rewrites those of the outputs.
.macro call_slot name
    lui t0, %hi(.Lslot_\name)
    lw t0, %lo(.Lslot_\name)(t0)
    jalr t0
.endm

// The firmware has no use for tp, so a stub needs no frame.
.macro stub name
.global xc_kasli_\name
xc_kasli_\name:
    mv tp, ra
    call_slot \name
    jr tp
.endm

// What the firmware expects a function to keep.
.macro each_kept integer, double
.set .Loffset, 0
.if {doubles}
.irp register, fs0, fs1, fs2, fs3, fs4, fs5, fs6, fs7, fs8, fs9, fs10, fs11
    \double \register, .Loffset(sp)
.set .Loffset, .Loffset + 8
.endr
.endif
.irp register, ra, gp, tp, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
    \integer \register, .Loffset(sp)
.set .Loffset, .Loffset + 4
.endr
.endm

// A second slot for the first import, near enough to gp to be read in one instruction.
.section .sbss.xc_kasli_output_slot, "aw", @nobits
.balign 4
xc_kasli_output_slot:
    .zero 4

.section .xc.vectors, "ax"
.option push
.option norelax
.if {doubles}
.option arch, +d
.endif

.Lbase:
    .byte 0x7F, 'E', 'L', 'F', 1, 1, 1
    .zero 9
    .half 3, 243
    .word 1, 0, .Lsegments - .Lbase, 0, 4 * {doubles}
    .half 52, 32, 3, 0, 0, 0
// The host sets it, by the firmware's version.
.global XC_NAMES_GO_BY_POINTER
XC_NAMES_GO_BY_POINTER:
    .word 0
.Lsegments:
    .word 1, 0, 0, 0, __xc_image_end - {base}, __xc_image_end - {base}, 7, 4
    segment 2, .Ldynamic, .Lhash
    segment 0x6474E550, .Lframe_index, .Lcommon_frame

.Ldynamic:
    .word 4, .Lhash - .Lbase, 5, .Lstrings - .Lbase, 10, .Lstrings_end - .Lstrings, 6, .Lsymbols - .Lbase, 11, 16
    .word 23, .Lrelocations - .Lbase, 2, .Lstrings - .Lrelocations, 0, 0
// One bucket, whose chain has only the four exports.
.Lhash:
    .word 1, (.Lrelocations - .Lsymbols) / 16, 1
    .word 0, 2, 3, 4, 0
    each_import unlinked
// Start-up clears the statics itself. The guard page lies just below the stack.
.Lsymbols:
    .zero 16
    export __modinit__, xc_reset - .Lbase
    export __bss_start, 0
    export _end, 0
    export _sstack_guard, __xc_stack_bottom - 4096 - {base}
    each_import import
.Lrelocations:
.set .Lsymbol, 5
    .word xc_kasli_output_slot - {base}, .Lsymbol << 8 | 5, 0
    each_import relocation
.Lstrings:
    .byte 0
.irp name, __modinit__, __bss_start, _end, _sstack_guard
    string \name
.endr
    each_import string
.Lstrings_end:
    .balign 4, 0
    each_import slot
.Lfirmware_stack:
    .word 0

// One description covers every stub, and sends whatever is raised to `.Llanding`.
.Lframe_index:
    .byte 1, 0x1B, 0x03, 0x3B
    .word .Lcommon_frame - .
    .word 1, .Lstubs - .Lframe_index, .Lstubs_frame - .Lframe_index
.Lcommon_frame:
    .word .Lstubs_frame - .Lcommon_frame - 4, 0
    .byte 1, 'z', 'P', 'L', 'R', 0, 1, 0x7C, 1, 7, 0x9B
    .word .Lslot___artiq_personality - .
    // The frame is at sp, and ra is in tp.
    .byte 0x1B, 0x1B, 0x0C, 2, 0, 0x09, 1, 4, 0
.Lstubs_frame:
    .word 20, .Lstubs_frame + 4 - .Lcommon_frame
    .word .Lstubs - .
    .word .Llanding - .Lstubs
    .byte 4
    .word .Lcall_sites - .
    .byte 0, 0, 0
    .word 0
.Lcall_sites:
    .byte 0xFF, 0xFF, 0x03, 13
    .word 0, .Llanding - .Lstubs, .Llanding - .Lstubs
    .byte 0, 0, 0, 0

.Lstubs:
    each_call stub
.global xc_kasli_output
xc_kasli_output:
    mv tp, ra
.option push
.option relax
    lui t0, %hi(xc_kasli_output_slot)
    lw t0, %lo(xc_kasli_output_slot)(t0)
.option pop
    jalr t0
    li a0, 0
    jr tp
.Llanding:
    mv a0, a1
    call {keep_exception}
    call_slot __artiq_end_catch
    li a0, -1
    li a1, -1
    jr tp

// Fills the near slot, which start-up has cleared, and gives the address of the cursor's register.
.global xc_kasli_open
xc_kasli_open:
    lw a0, .Lslot_rtio_output
    sw a0, xc_kasli_output_slot, t0
    lw a0, .Lslot_now
    ret

.global xc_reset, xc_kasli_leave
xc_reset:
    // Static code can do nothing at another address.
    auipc t0, 0
    lui t1, %hi(xc_reset)
    addi t1, t1, %lo(xc_reset)
    bne t0, t1, 1f
    addi sp, sp, -160
    each_kept sw, fsd
    lui t0, %hi(.Lfirmware_stack)
    sw sp, %lo(.Lfirmware_stack)(t0)
    la gp, __global_pointer$
    la sp, __xc_stack_top
    la t0, xc_fault
    csrw mtvec, t0
    li ra, 0
    tail {start}
xc_kasli_leave:
    lw sp, .Lfirmware_stack
    each_kept lw, fld
    addi sp, sp, 160
1:  ret

// It is reported from the firmware's stack, which leaves the program's as it is.
.global xc_fault
xc_fault:
    csrr a0, mepc
    mv a1, sp
    mv a2, ra
    mv a3, s0
    csrr a4, mcause
    csrr a5, mtval
    lw sp, .Lfirmware_stack
    tail {fault}
.option pop
