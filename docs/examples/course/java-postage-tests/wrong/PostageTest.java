import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class PostageTest {
    @Test
    void priceRisesAfterTheLimit() {
        assertEquals(90, Postage.cents(50));
        assertEquals(160, Postage.cents(101));
    }

    @Test
    void nothingCannotBeSent() {
        assertThrows(IllegalArgumentException.class, () -> Postage.cents(0));
    }
}
