#include <ostream>
#include <stdexcept>

class Lift {
    int top, now = 0;

public:
    explicit Lift(int floors) : top(floors) {}
    int floor() const { return now; }

    void go(int wanted) {
        now = wanted;
        if (wanted < 0 || wanted > top) throw std::out_of_range("no such floor");
    }

    friend std::ostream &operator<<(std::ostream &out, const Lift &lift) {
        return out << "floor " << lift.now << " of " << lift.top;
    }
};
