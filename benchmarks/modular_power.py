# A 2048-bit modular power, as in an RSA signature.
modulus = (1 << 2048) - 1557
print(pow((3 << 2000) // 7, modulus // 11, modulus) % 1000000007)
