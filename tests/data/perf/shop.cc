// A made-up shop, with no C library, so that its stored recording needs no other file.
#define CALLED __attribute__((noinline))
#define INLINED inline __attribute__((always_inline))

namespace shop {
struct Order {
    unsigned long price, customer;
};

template <class Item, int N> struct List {
    Item items[N];
    INLINED Item &operator[](int index) { return items[index]; }
};

List<Order, 4096> orders;
unsigned long seed = 1;
volatile unsigned long result;

INLINED unsigned long mix(unsigned long value)
{
    for (int round = 0; round < 8; round++)
        value = (value ^ value >> 29) * 0x9e3779b97f4a7c15 + 1;
    return value;
}

CALLED unsigned long parse_number() { return (seed = mix(seed)) >> 44; }

CALLED void load_orders()
{
    for (Order &order : orders.items)
        order = {parse_number(), parse_number()};
}

INLINED bool is_cheaper(const Order &a, const Order &b) { return a.price < b.price; }

template <class Item> INLINED void swap(Item &a, Item &b)
{
    Item old = a;
    a = b;
    b = old;
}

INLINED int partition(int first, int last)
{
    for (int at = first; at < last; at++)
        if (is_cheaper(orders[at], orders[last]))
            swap(orders[at], orders[first++]);
    swap(orders[first], orders[last]);
    return first;
}

CALLED void sort_orders(int first, int last)
{
    while (first < last) {
        int middle = partition(first, last);
        if (middle - first < last - middle) {
            sort_orders(first, middle - 1);
            first = middle + 1;
        } else {
            sort_orders(middle + 1, last);
            last = middle - 1;
        }
    }
}

INLINED unsigned long tax(const Order &order) { return mix(order.price) % 19; }
INLINED unsigned long discount(const Order &order) { return mix(mix(order.customer)) % 7; }

CALLED void print_invoices()
{
    for (const Order &order : orders.items)
        result = order.price + tax(order) - discount(order);
}

CALLED void close_day()
{
    load_orders();
    sort_orders(0, 4095);
    print_invoices();
}
} // namespace shop

extern "C" CALLED __attribute__((noreturn)) void run_shop()
{
    for (int day = 0; day < 1500; day++)
        shop::close_day();
    __asm__ volatile("syscall" : : "a"(60), "D"(0));
    __builtin_unreachable();
}

__asm__(".text\n.globl _start\n_start: .cfi_startproc\n.cfi_undefined rip\ncall run_shop\n.cfi_endproc");
