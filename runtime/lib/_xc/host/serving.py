"""The main loop of a kernel's image. What depends on the kernel is in the glue, which the compiler makes."""

from typing import Any

from _xc.board import PLATFORM
from _xc.control.reporting import exit_program
from _xc.host.calls import begin_call, end_call, finish, finish_raised, install, the_glue
from _xc.intrinsics import cold, lang, never_inline


@lang("serve_calls")
@never_inline
def serve(glue: Any) -> None:
    install(glue)
    while True:
        run()
        if PLATFORM != "metal":
            # A firmware loads the image afresh for each call.
            exit_program(0)
        forget_call()


def run() -> None:
    arguments = receive_call()
    the_glue().prepare()
    try:
        result = the_glue().call(arguments)
    except BaseException as error:
        the_glue().extension.end()
        return finish_raised(error)
    the_glue().extension.end()
    finish(result)


# What is cold is compiled with less effort.
@cold
def receive_call() -> Any:
    begin_call(the_glue().read_variables())
    arguments = the_glue().read_arguments()
    the_glue().receive_changes()
    return arguments


@cold
def forget_call() -> None:
    end_call()
    the_glue().clear_tables()
