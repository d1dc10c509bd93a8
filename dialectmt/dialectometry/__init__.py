"""How dialects relate: distances, projections, trees and geography."""
