// Names come from users' files, so they only ever reach the page through textContent.
const byId = (id) => document.getElementById(id);
const NEAREST_SHOWN = 15;
let reference = atlas.reference;

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function siteOf(target) {
  const address = target.closest("svg a")?.href.baseVal ?? "";
  return address.startsWith("#site-") ? Number(address.slice("#site-".length)) : null;
}

function recolour(distances) {
  const sorted = atlas.located.filter((site) => site !== reference).map((site) => distances[site]).sort((a, b) => a - b);
  for (const link of document.querySelectorAll("#map_reference svg a")) {
    const site = siteOf(link);
    const rank = sorted.indexOf(distances[site]) / Math.max(sorted.length - 1, 1);
    const colour = atlas.colours[Math.min(Math.floor(rank * atlas.colours.length), atlas.colours.length - 1)];
    for (const marker of link.querySelectorAll("use, path")) {
      marker.style.fill = site === reference ? "#fff" : colour;
      marker.style.strokeWidth = site === reference ? 2.5 : 0.6;
    }
  }
  const quartiles = [0, 0.25, 0.5, 0.75, 1].map((share) => sorted[Math.round(share * (sorted.length - 1))]);
  byId("ramp").style.background = `linear-gradient(to right, ${atlas.colours})`;
  byId("ramp-ticks").replaceChildren(...quartiles.map((value) => element("span", value.toPrecision(3))));
}

function measureFrom(site) {
  reference = site;
  byId("reference").value = site;
  const distances = atlas.distances[site];
  const nearest = [...distances.keys()].filter((other) => other !== site).sort((a, b) => distances[a] - distances[b]);
  byId("nearest").replaceChildren(...nearest.slice(0, NEAREST_SHOWN).map((other) => {
    const row = element("tr", "");
    row.append(element("td", atlas.names[other]), element("td", distances[other].toPrecision(3), "number"));
    return row;
  }));
  if (byId("map_reference")) recolour(distances);
}

function showTip(event) {
  const site = siteOf(event.target);
  const tip = byId("tip");
  tip.hidden = site === null;
  if (site === null) return;
  const lines = [atlas.names[site], [atlas.regions[site], `cluster ${atlas.clusters[site]}`].filter(Boolean).join(", ")];
  if (site !== reference) lines.push(`${atlas.distances[reference][site].toPrecision(3)} from ${atlas.names[reference]}`);
  tip.textContent = lines.join("\n");
  tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)}px`;
  tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight)}px`;
}

document.addEventListener("mousemove", showTip);
document.addEventListener("click", (event) => {
  const site = siteOf(event.target);
  if (site === null) return;
  event.preventDefault();
  measureFrom(site);
  showTip(event);
  if (!event.target.closest("#map_reference")) byId("distances").scrollIntoView();
});
byId("reference").append(...atlas.names.map((name, site) => new Option(name, site)));
byId("reference").addEventListener("change", (event) => measureFrom(Number(event.target.value)));
// The list reaches every site by keyboard, which spares tabbing through each marker of each figure.
for (const link of document.querySelectorAll("svg a")) link.setAttribute("tabindex", -1);
document.querySelector(".explorer").classList.add("live");
measureFrom(reference);
