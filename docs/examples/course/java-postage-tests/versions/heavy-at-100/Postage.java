public class Postage {
    public static int cents(int grams) {
        if (grams <= 0) throw new IllegalArgumentException("No weight");
        return grams < 100 ? 90 : 160;
    }
}
