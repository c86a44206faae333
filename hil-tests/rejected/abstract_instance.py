"""A subclass that leaves an abstract method out."""

from abc import ABC, abstractmethod


class Bus(ABC):
    @abstractmethod
    def write(self, data): ...


class Spi(Bus):
    def wirte(self, data):
        print(data)


Spi().write(b"a")  # error: abstract
