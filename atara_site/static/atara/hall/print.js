import "./fit.js";

const button = document.getElementById("print");
button.hidden = !document.querySelector(".paper");
button.addEventListener("click", () => print());
