# Set the repository's variable XC_WHEEL to the address of the xc wheel that you use.
on: [push, pull_request]

jobs:
  firmware:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y qemu-system-arm qemu-system-misc
      - run: pipx install "$XC_WHEEL"
        env:
          XC_WHEEL: ${{ vars.XC_WHEEL }}
      - run: xc check --deny-warnings
      - run: xc test --target PROCESSOR
      - run: xc build
      - uses: actions/upload-artifact@v4
        with:
          name: firmware
          path: main.elf
