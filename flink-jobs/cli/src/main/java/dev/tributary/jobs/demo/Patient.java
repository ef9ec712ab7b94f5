package dev.tributary.jobs.demo;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A made-up person. The id alone decides everything about them. */
record Patient(int id, String firstName, String lastName, LocalDate born, boolean female, String city) {
    private static final int IDS_OF_A_HOSPITAL = 100_000;
    private static final int KNOWN_IN_NORTH = 5;
    private static final Map<String, String> NICKNAMES = Map.of("Elizabeth", "Liz", "William", "Bill");
    private static final List<String> WOMEN = List.of(
            "Amara",
            "Beatriz",
            "Chloé",
            "Elizabeth",
            "Elif",
            "Freya",
            "Grace",
            "Hana",
            "Ingrid",
            "Julia",
            "Leila",
            "Mei",
            "Nora",
            "Priya",
            "Rosa",
            "Zoë");
    private static final List<String> MEN = List.of(
            "Adam", "Bruno", "Chen", "Diego", "Emeka", "Felix", "Goran", "Hugo", "Ivan", "José", "Kenji", "William",
            "Mateo", "Noah", "Omar", "Ravi");
    private static final List<String> FAMILIES = List.of(
            "Adeyemi",
            "Berg",
            "Costa",
            "Dubois",
            "Evans",
            "Fischer",
            "García",
            "Haddad",
            "Ito",
            "Jensen",
            "Kowalski",
            "Lopez",
            "Müller",
            "Nguyen",
            "O'Brien",
            "Patel",
            "Quinn",
            "Rossi",
            "Silva",
            "Tanaka",
            "Usman",
            "Varga",
            "Walsh",
            "Young");
    private static final List<String> STEMS = List.of(
            "Ash", "Black", "Brad", "Cald", "Craw", "Dal", "Fair", "Gold", "Hal", "Har", "Kings", "Lang", "Mar", "Nor",
            "Pem", "Red", "Stan", "Thorn", "Wake", "Whit");
    private static final List<String> ENDINGS = List.of(
            "berg", "brook", "by", "croft", "field", "ford", "ley", "man", "more", "ridge", "ton", "wick", "wood",
            "worth");
    private static final List<String> CITIES = List.of(
            "Alder Bay",
            "Birchford",
            "Cedar Falls",
            "Elm Harbor",
            "Hazelton",
            "Larchmont",
            "Maple Cross",
            "Oakridge",
            "Rowan Hill",
            "Willow Creek");

    /** Every fifth patient of the other hospitals is also one of north's, and is often written down in another way. */
    static Patient of(int id) {
        if (id < HospitalSchema.SOUTH.firstId || id % KNOWN_IN_NORTH != 0) {
            return invent(id);
        }
        Patient known = invent(HospitalSchema.NORTH.firstId + id % IDS_OF_A_HOSPITAL);
        String first = NICKNAMES.getOrDefault(known.firstName, known.firstName);
        String last = known.lastName;
        LocalDate born = known.born;
        String city = known.city;
        SplittableRandom random = new SplittableRandom(-id);
        switch (random.nextInt(16)) {
            case 0, 1 -> last = mistyped(last);
            case 2, 3 -> first = mistyped(first);
            case 4 ->
                born = born.getDayOfMonth() > 12
                        ? born
                        : LocalDate.of(born.getYear(), born.getDayOfMonth(), born.getMonthValue());
            case 5 -> city = pick(CITIES, random);
            // A placeholder for a name always leaves a doubt, for a person to review.
            case 6 -> first = "Baby";
            case 7 -> {
                last = known.female ? pick(FAMILIES, random) : last;
                city = pick(CITIES, random);
            }
            default -> {}
        }
        return new Patient(id, first, last, born, known.female, city);
    }

    /** With its last two letters swapped. */
    private static String mistyped(String name) {
        int last = name.length() - 1;
        return name.substring(0, last - 1) + name.charAt(last) + name.charAt(last - 1);
    }

    private static Patient invent(int id) {
        SplittableRandom random = new SplittableRandom(id);
        boolean female = random.nextBoolean();
        return new Patient(
                id,
                pick(female ? WOMEN : MEN, random),
                random.nextInt(8) == 0 ? pick(FAMILIES, random) : pick(STEMS, random) + pick(ENDINGS, random),
                LocalDate.of(1940, 1, 1).plusDays(random.nextInt(55 * 365)),
                female,
                pick(CITIES, random));
    }

    private static String pick(List<String> names, SplittableRandom random) {
        return names.get(random.nextInt(names.size()));
    }
}
