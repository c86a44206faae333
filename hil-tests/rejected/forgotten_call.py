"""A method used where its result was meant."""


class Adc:
    def read(self):
        return 512


print(Adc().read * 3300 // 1024)  # error: method
