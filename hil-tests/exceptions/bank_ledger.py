"""An object-oriented exercise, as a course would set it."""


class InsufficientFunds(Exception):
    def __init__(self, account, amount):
        self.account = account
        self.amount = amount
        Exception.__init__(self, "{0.owner} lacks {1:.2f}".format(account, amount - account.balance))


class Account(object):
    next_number = 1000
    interest_rate = 0

    def __init__(self, owner, balance=0):
        self.owner = owner
        self.__balance = balance
        self.number = Account.next_number
        Account.next_number += 1
        self.history = []

    def get_balance(self):
        return self.__balance

    balance = property(get_balance)

    def deposit(self, amount):
        if type(amount) not in (int, float) or amount <= 0:
            raise ValueError("bad amount: " + repr(amount))
        self.__balance += amount
        self.history.append(("deposit", amount))

    def withdraw(self, amount):
        if amount > self.balance:
            raise InsufficientFunds(self, amount)
        self.__balance -= amount
        self.history.append(("withdraw", amount))

    def __str__(self):
        return "%s #%d (%s): $%8.2f" % (self.__class__.__name__, self.number, self.owner, self.balance)

    def __repr__(self):
        return "<%s>" % self


class Savings(Account):
    interest_rate = 0.035

    def add_interest(self):
        self.deposit(round(self.balance * self.interest_rate, 2))


class Checking(Account):
    def __init__(self, owner, balance=0, fee=1):
        super(Checking, self).__init__(owner, balance)
        self.fee = fee

    def withdraw(self, amount):
        Account.withdraw(self, amount + self.fee)


def main():
    accounts = [Savings("Ada", 1200), Checking("Bo", 80, fee=0.5), Account("Cy")]
    for amount in [50, 12.25, -3, "ten"]:
        for a in accounts:
            try:
                a.deposit(amount)
                a.withdraw(60)
            except InsufficientFunds as e:
                print("refused:", e, e.account.number)
            except ValueError as e:
                print(e)
                break
    for a in accounts:
        if hasattr(a, "add_interest"):
            a.add_interest()
    accounts.sort(key=lambda a: a.balance, reverse=True)
    print(*accounts, sep="\n")
    print(accounts[:1], sum(x for a in accounts for kind, x in a.history if kind == "deposit"))


if __name__ == "__main__":
    main()
