from typing import final

@final
class Locator: ...
