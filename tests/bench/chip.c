/* Preloaded, this gives the real lgpio a /dev/gpiochip15 whose lines all read high and never change. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <linux/gpio.h>
#include <string.h>
#include <sys/eventfd.h>

int open(const char *path, int flags, int mode) {
    int (*real)(const char *, int, int) = dlsym(RTLD_NEXT, "open");
    return real(strcmp(path, "/dev/gpiochip15") ? path : "/dev/null", flags, mode);
}

int ioctl(int file, unsigned long request, void *argument) {
    switch (request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        *(struct gpiochip_info *)argument = (struct gpiochip_info){"gpiochip15", "pinctrl-rp1", 54};
        return 0;
    case GPIO_V2_GET_LINEINFO_IOCTL:
        ((struct gpio_v2_line_info *)argument)->flags = GPIO_V2_LINE_FLAG_INPUT | GPIO_V2_LINE_FLAG_BIAS_PULL_UP;
        return 0;
    case GPIO_V2_GET_LINE_IOCTL:
        ((struct gpio_v2_line_request *)argument)->fd = eventfd(0, EFD_NONBLOCK);
        return 0;
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        ((struct gpio_v2_line_values *)argument)->bits = ~0ULL;
        return 0;
    }
    return ((int (*)(int, unsigned long, void *))dlsym(RTLD_NEXT, "ioctl"))(file, request, argument);
}
