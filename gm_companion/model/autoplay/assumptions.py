"""How every game's units are played, in sentences for the GM. Each game adds its own."""

ASSUMED = (
    "A unit weighs each option by its odds and its effects: harm, most of all to the weak and the dangerous; healing; "
    "and a condition or a stance by what it does to the numbers. It takes the best for its cost, and harms no friend.",
    "Triggers on offer are taken when they are worth their cost. Each event happens as it falls due.",
    "Meeting the objective wins. The allies hold a place or wait out the rounds only if that is quicker than a rout. "
    "Otherwise a side has lost when none of it stands and no wave is still due. A stalemate counts as undecided.",
    "Hidden units fight from the start.",
)
