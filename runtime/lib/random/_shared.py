"""The functions of the module are the methods of one generator, which is made at its first use."""

from random._generator import Random

generator = Random()

seed = generator.seed
getstate = generator.getstate
setstate = generator.setstate
random = generator.random
getrandbits = generator.getrandbits
randbytes = generator.randbytes
randrange = generator.randrange
randint = generator.randint
choice = generator.choice
choices = generator.choices
sample = generator.sample
shuffle = generator.shuffle
uniform = generator.uniform
triangular = generator.triangular
gauss = generator.gauss
normalvariate = generator.normalvariate
lognormvariate = generator.lognormvariate
expovariate = generator.expovariate
vonmisesvariate = generator.vonmisesvariate
gammavariate = generator.gammavariate
betavariate = generator.betavariate
paretovariate = generator.paretovariate
weibullvariate = generator.weibullvariate
