import java.util.Scanner;

public class Longest {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String longest = "";
        while (in.hasNext()) {
            String word = in.next();
            if (word.length() > longest.length()) longest = word;
        }
        System.out.println("Longest: " + longest);
    }
}
