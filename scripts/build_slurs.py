"""Build the list of words that are never chosen as a secret or volunteered as a hint.

The stems are model-labelled, starting from the words that WordNet marks as ethnic slurs or
disparagement. Those whose usual meaning is harmless, such as "spade" or "fairy", are left out.

Run from the project's root, before the other list scripts: python scripts/build_slurs.py
"""

from sources import write_data

STEMS = """
abo abbo beaner blackamoor boche bohunk boong bulldyke caffer caffre chinaman chinamen chink
chinkie chinky coolie cooly coon coonass dago darkey darkie darky dyke dykey fag faggot faggotry
faggoty faggy fagot gippo ginzo golliwog golliwogg gollywog gook goy goyim greaseball gyp gypped
gypping gyppo gyppy gypsy gipsy hebe homo honkey honkie honky hymie injun jap jewboy jewed jewing
jigaboo kaffir kafir kike kraut lesbo lez lezzie lezzy mong mongoloid mulatto mulatta munt negress
negro negroid nig nigga nigger niggered niggering niggerish niggery nigra octoroon paki papist
piccaninny picaninny pickaninny pikey polack poof poofter poofy poove quadroon raghead redskin
retard retarded sambo schvartze sheeny shegetz shemale shiksa shikse spastic spaz spazz spic spick
spik squaw tard towelhead trannie tranny wetback whitey wigga wigger wog wop yid
bitch cunt midget pussy slut twat whore
"""


def plurals(stem: str) -> set[str]:
    if stem.endswith(("o", "s", "z", "ch")):
        return {stem + "s", stem + "es"}
    return {stem + "s", stem[:-1] + "ies"} if stem.endswith("y") else {stem + "s"}


def main() -> None:
    words = {word for stem in STEMS.split() for word in (stem, *plurals(stem))}
    write_data("slurs.txt.gz", "\n".join(sorted(words)) + "\n")


if __name__ == "__main__":
    main()
