"""Reads the program's arguments."""

from argparse._actions import ONE_OR_MORE, OPTIONAL, REMAINDER, SUPPRESS, ZERO_OR_MORE, ArgumentError, ArgumentTypeError
from argparse._help import (
    ArgumentDefaultsHelpFormatter,
    HelpFormatter,
    RawDescriptionHelpFormatter,
    RawTextHelpFormatter,
)
from argparse._parser import ArgumentParser
from argparse._reading import Namespace
