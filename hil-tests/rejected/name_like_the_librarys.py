"""What a class is called has no say in what is wrong with it."""


class WideIntegerField:
    width = 64


print(WideIntegerField().height)  # error: has no attribute 'height'
