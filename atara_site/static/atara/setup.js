// Offers the time zone of whoever is setting the club up. A machine left on UTC says nothing about where it is.
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
const zones = document.querySelector("select[name=time_zone]");
if (!here.endsWith("UTC") && [...zones.options].some((option) => option.value === here)) zones.value = here;
