public class TicketBook {
    private final int size;
    private int used;

    public TicketBook(int size) {
        this.size = size;
    }

    public void use(int count) {
        used += count;
        if (left() < 0) throw new IllegalStateException("Too few tickets");
    }

    public int left() {
        return size - used;
    }

    @Override
    public String toString() {
        return left() + " of " + size + " left";
    }
}
