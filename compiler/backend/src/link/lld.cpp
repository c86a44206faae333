// lld has no C interface, so this gives it one.

#include <lld/Common/Driver.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/raw_ostream.h>

#include <string>

LLD_HAS_DRIVER(elf)

// Gives whether the link succeeded. `report` receives everything that lld printed.
extern "C" bool xc_run_lld(const char *const *arguments, size_t count,
                           void (*report)(void *context, const char *text, size_t length), void *context) {
    std::string messages;
    llvm::raw_string_ostream stream(messages);
    // Without this, a damaged object would end the whole process with no message.
    llvm::CrashRecoveryContext::Enable();
    lld::Result result = lld::lldMain({arguments, count}, stream, stream, {{lld::Gnu, &lld::elf::link}});
    llvm::CrashRecoveryContext::Disable();
    report(context, messages.data(), messages.size());
    return result.retCode == 0;
}

// lld initialises every back end that LLVM was built with. Defining the others' initialisers keeps their code, which
// would double the size of xc, from being linked.
#define LEAVE_OUT(target)                                      \
    extern "C" void LLVMInitialize##target##Target() {}        \
    extern "C" void LLVMInitialize##target##TargetInfo() {}    \
    extern "C" void LLVMInitialize##target##TargetMC() {}      \
    extern "C" void LLVMInitialize##target##AsmPrinter() {}    \
    extern "C" void LLVMInitialize##target##Disassembler() {}  \
    extern "C" void LLVMInitialize##target##AsmParser() {}

LEAVE_OUT(AArch64)
LEAVE_OUT(AMDGPU)
LEAVE_OUT(AVR)
LEAVE_OUT(BPF)
LEAVE_OUT(Hexagon)
LEAVE_OUT(Lanai)
LEAVE_OUT(LoongArch)
LEAVE_OUT(Mips)
LEAVE_OUT(MSP430)
LEAVE_OUT(NVPTX)
LEAVE_OUT(PowerPC)
LEAVE_OUT(Sparc)
LEAVE_OUT(SPIRV)
LEAVE_OUT(SystemZ)
LEAVE_OUT(VE)
LEAVE_OUT(WebAssembly)
LEAVE_OUT(X86)
LEAVE_OUT(XCore)
LEAVE_OUT(M68k)
LEAVE_OUT(Xtensa)
