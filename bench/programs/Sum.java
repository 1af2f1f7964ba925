import java.util.Scanner;

public class Sum {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int total = 0;
        int number;
        do {
            System.out.print("Number? ");
            number = input.nextInt();
            total += number;
        } while (number != 0);
        System.out.println(total);
    }
}
